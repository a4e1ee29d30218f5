package ptahydb.database.connection;

import com.google.protobuf.ByteString;
import com.google.protobuf.NullValue;
import java.util.Optional;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.Stored;
import ptahydb.wire.ydb.table.ColumnMeta;
import tech.ydb.proto.ValueProtos.Type;
import tech.ydb.proto.ValueProtos.Value;

/** The kernel's types and values in YDB's messages. */
public final class Values {
  private Values() {}

  public static Type type(ColumnType type) {
    var message = Type.newBuilder();
    if (type.kind() == ColumnType.Kind.DECIMAL) {
      message.getDecimalTypeBuilder().setPrecision(type.precision()).setScale(type.scale());
      return message.build();
    }
    return message.setTypeIdValue(type.kind().primitiveId()).build();
  }

  public static Type type(ColumnType type, boolean nullable) {
    return nullable ? optional(type(type)) : type(type);
  }

  /** A column to create or to add. */
  public static ColumnMeta column(String name, ColumnType type, boolean nullable) {
    var column = ColumnMeta.newBuilder().setName(name).setType(type(type, nullable));
    return (nullable ? column : column.setNotNull(true)).build();
  }

  public static boolean matches(ColumnMeta held, String name, ColumnType type, boolean nullable) {
    return held.getName().equals(name)
        && columnType(held.getType()).equals(Optional.of(type))
        && nullable(held) == nullable;
  }

  public static Type optional(Type item) {
    var message = Type.newBuilder();
    message.getOptionalTypeBuilder().setItem(item);
    return message.build();
  }

  /** The type under at most one Optional, if a column could have it. */
  public static Optional<ColumnType> columnType(Type message) {
    Type type = message.hasOptionalType() ? message.getOptionalType().getItem() : message;
    return type.hasDecimalType()
        ? Optional.of(
            ColumnType.decimal(
                type.getDecimalType().getPrecision(), type.getDecimalType().getScale()))
        : ColumnType.Kind.ofPrimitiveId(type.getTypeIdValue()).map(ColumnType::of);
  }

  /** YDB describes a NOT NULL column in two ways. */
  public static boolean nullable(ColumnMeta column) {
    return column.getType().hasOptionalType() && !column.getNotNull();
  }

  public static Value nullValue() {
    return Value.newBuilder().setNullFlagValue(NullValue.NULL_VALUE).build();
  }

  public static Value value(Stored stored) {
    var value = Value.newBuilder();
    return (switch (stored) {
          case Stored.Bool(boolean bool) -> value.setBoolValue(bool);
          case Stored.Int32(int bits) -> value.setInt32Value(bits);
          case Stored.Uint32(int bits) -> value.setUint32Value(bits);
          case Stored.Int64(long bits) -> value.setInt64Value(bits);
          case Stored.Uint64(long bits) -> value.setUint64Value(bits);
          case Stored.Float32(float number) -> value.setFloatValue(number);
          case Stored.Float64(double number) -> value.setDoubleValue(number);
          case Stored.Text(String text) -> value.setTextValue(text);
          case Stored.Bits128(long low, long high) -> value.setLow128(low).setHigh128(high);
          case Stored.Bytes bytes -> value.setBytesValue(ByteString.copyFrom(bytes.value()));
        })
        .build();
  }

  /** Nothing for NULL and for a container. */
  public static Optional<Stored> stored(Value value) {
    return Optional.ofNullable(
        switch (value.getValueCase()) {
          case BOOL_VALUE -> new Stored.Bool(value.getBoolValue());
          case INT32_VALUE -> new Stored.Int32(value.getInt32Value());
          case UINT32_VALUE -> new Stored.Uint32(value.getUint32Value());
          case INT64_VALUE -> new Stored.Int64(value.getInt64Value());
          case UINT64_VALUE -> new Stored.Uint64(value.getUint64Value());
          case FLOAT_VALUE -> new Stored.Float32(value.getFloatValue());
          case DOUBLE_VALUE -> new Stored.Float64(value.getDoubleValue());
          case BYTES_VALUE -> new Stored.Bytes(value.getBytesValue().toByteArray());
          case TEXT_VALUE -> new Stored.Text(value.getTextValue());
          case LOW_128 -> new Stored.Bits128(value.getLow128(), value.getHigh128());
          case NULL_FLAG_VALUE, NESTED_VALUE, VALUE_NOT_SET -> null;
        });
  }
}
