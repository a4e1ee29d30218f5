package ptahydb.sandbox.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static ptahydb.sandbox.value.Null.NULL;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;

import com.google.protobuf.NullValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ptahydb.sandbox.core.Failure;
import tech.ydb.proto.ValueProtos;
import tech.ydb.proto.ValueProtos.Type.PrimitiveTypeId;
import tech.ydb.proto.ValueProtos.TypedValue;
import tech.ydb.proto.ValueProtos.Value.ValueCase;

/** Types and values as YDB's API carries them. */
public final class Wire {
  private static final ValueProtos.Value NULL_VALUE =
      ValueProtos.Value.newBuilder().setNullFlagValue(NullValue.NULL_VALUE).build();

  private Wire() {}

  public static ValueProtos.Type type(YqlType type) {
    var wire = ValueProtos.Type.newBuilder();
    switch (type) {
      case Primitive primitive -> wire.setTypeId(PrimitiveTypeId.valueOf(primitive.name()));
      case Null _ -> wire.setNullType(NullValue.NULL_VALUE);
      case YqlType.Decimal(int precision, int scale) ->
          wire.getDecimalTypeBuilder().setPrecision(precision).setScale(scale);
      case YqlType.Maybe(YqlType item) -> wire.getOptionalTypeBuilder().setItem(type(item));
      case YqlType.Tuple(List<YqlType> elements) ->
          wire.getTupleTypeBuilder().addAllElements(elements.stream().map(Wire::type).toList());
      case YqlType.ListOf _, YqlType.Struct _ ->
          throw Failure.unsupported("a column of type " + type);
    }
    return wire.build();
  }

  public static YqlType type(ValueProtos.Type wire) {
    return switch (wire.getTypeCase()) {
      case TYPE_ID ->
          Stream.of(Primitive.values())
              .filter(type -> type.name().equals(wire.getTypeId().name()))
              .findAny()
              .orElseThrow(() -> Failure.unsupported("the type " + wire.getTypeId()));
      case NULL_TYPE -> NULL;
      case DECIMAL_TYPE ->
          new YqlType.Decimal(
              wire.getDecimalType().getPrecision(), wire.getDecimalType().getScale());
      case OPTIONAL_TYPE -> new YqlType.Maybe(type(wire.getOptionalType().getItem()));
      case LIST_TYPE -> new YqlType.ListOf(type(wire.getListType().getItem()));
      case TUPLE_TYPE ->
          new YqlType.Tuple(
              wire.getTupleType().getElementsList().stream().map(Wire::type).toList());
      case STRUCT_TYPE -> {
        var members = new LinkedHashMap<String, YqlType>();
        wire.getStructType()
            .getMembersList()
            .forEach(member -> members.put(member.getName(), type(member.getType())));
        yield new YqlType.Struct(members);
      }
      default -> throw Failure.unsupported("a type of the kind " + wire.getTypeCase());
    };
  }

  public static TypedValue typed(YqlType type, Object value) {
    return TypedValue.newBuilder().setType(type(type)).setValue(encode(type, value)).build();
  }

  public static ValueProtos.Value encode(YqlType type, Object value) {
    if (value == NULL) {
      return NULL_VALUE;
    }
    var wire = ValueProtos.Value.newBuilder();
    if (type.required() instanceof YqlType.Tuple(List<YqlType> elements)) {
      Iterator<?> items = ((List<?>) value).iterator();
      elements.forEach(element -> wire.addItems(encode(element, items.next())));
      return wire.build();
    }
    if (!(type.required() instanceof Primitive primitive)) {
      BigInteger digits =
          ((YqlType.Decimal) type.required()).fit((BigDecimal) value).unscaledValue();
      return wire.setLow128(digits.longValue())
          .setHigh128(digits.shiftRight(64).longValue())
          .build();
    }
    switch (primitive.carrier()) {
      case BOOL_VALUE -> wire.setBoolValue((Boolean) value);
      case INT32_VALUE -> wire.setInt32Value(((Number) value).intValue());
      case UINT32_VALUE -> wire.setUint32Value(((Number) value).intValue());
      case INT64_VALUE -> wire.setInt64Value(((Number) value).longValue());
      case UINT64_VALUE -> wire.setUint64Value(((Number) value).longValue());
      case FLOAT_VALUE -> wire.setFloatValue(((Number) value).floatValue());
      case DOUBLE_VALUE -> wire.setDoubleValue((Double) value);
      case BYTES_VALUE -> wire.setBytesValue(Bytes.raw(value));
      case TEXT_VALUE -> wire.setTextValueBytes(Bytes.raw(Literals.format(primitive, value)));
      default -> {
        ByteBuffer halves = Bytes.raw(value).asReadOnlyByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        wire.setLow128(halves.getLong()).setHigh128(halves.getLong());
      }
    }
    return wire.build();
  }

  /** Reads a value, refusing one that is in the wrong field for its type or out of its range. */
  public static Object decode(TypedValue typed) {
    return decode(type(typed.getType()), typed.getValue());
  }

  private static Object decode(YqlType type, ValueProtos.Value wire) {
    return switch (type) {
      case Null _ -> NULL;
      case YqlType.Maybe(YqlType item) -> wire.hasNullFlagValue() ? NULL : decode(item, wire);
      case YqlType.ListOf(YqlType item) ->
          items(type, Collections.nCopies(wire.getItemsCount(), item), wire);
      case YqlType.Tuple(List<YqlType> elements) -> items(type, elements, wire);
      case YqlType.Struct(var members) -> items(type, List.copyOf(members.values()), wire);
      case YqlType.Decimal decimal -> {
        require(wire.hasLow128(), type);
        BigInteger high = BigInteger.valueOf(wire.getHigh128()).shiftLeft(64);
        BigInteger digits = high.add(unsigned(wire.getLow128()).toBigInteger());
        yield decimal.fit(new BigDecimal(digits, decimal.scale()));
      }
      case Primitive primitive -> {
        require(wire.getValueCase() == primitive.carrier(), type);
        Object value = scalar(primitive, wire);
        require(
            value != NULL && (!primitive.counted() || primitive.holds((BigDecimal) value)), type);
        yield value;
      }
    };
  }

  private static List<Object> items(YqlType whole, List<YqlType> types, ValueProtos.Value wire) {
    require(
        wire.getValueCase() == ValueCase.VALUE_NOT_SET && wire.getItemsCount() == types.size(),
        whole);
    return IntStream.range(0, types.size())
        .mapToObj(i -> decode(types.get(i), wire.getItems(i)))
        .toList();
  }

  private static Object scalar(Primitive type, ValueProtos.Value wire) {
    return switch (type.carrier()) {
      case BOOL_VALUE -> wire.getBoolValue();
      case INT32_VALUE -> BigDecimal.valueOf(wire.getInt32Value());
      case UINT32_VALUE -> unsigned(Integer.toUnsignedLong(wire.getUint32Value()));
      case INT64_VALUE -> BigDecimal.valueOf(wire.getInt64Value());
      case UINT64_VALUE -> unsigned(wire.getUint64Value());
      case FLOAT_VALUE -> (double) wire.getFloatValue();
      case DOUBLE_VALUE -> wire.getDoubleValue();
      case BYTES_VALUE -> wire.getBytesValue().toString(ISO_8859_1);
      case TEXT_VALUE -> Literals.parse(type, Bytes.ofText(wire.getTextValue()));
      default -> {
        ByteBuffer halves = ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN);
        halves.putLong(wire.getLow128()).putLong(wire.getHigh128());
        yield new String(halves.array(), ISO_8859_1);
      }
    };
  }

  private static BigDecimal unsigned(long bits) {
    return new BigDecimal(Long.toUnsignedString(bits));
  }

  private static void require(boolean valid, YqlType type) {
    if (!valid) {
      throw new Failure(BAD_REQUEST, "Invalid value representation for type " + type);
    }
  }
}
