package ptahydb.plugin.wire;

import static ptahydb.kernel.Reason.number;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import ptahydb.database.connection.Parameter;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.ColumnType.Kind;
import ptahydb.kernel.type.Stored;
import ptahydb.wire.ArgumentType;
import ptahydb.wire.DataKind;
import ptahydb.wire.DataValue;
import ptahydb.wire.DecimalValue;
import ptahydb.wire.RunStatementRequest;
import ptahydb.wire.StatementArgument;

/** The arguments of an operator's statement as YDB's parameters. */
public final class StatementArguments {
  private StatementArguments() {}

  /** A request has arguments of one form only. */
  public static List<Parameter> of(RunStatementRequest request) {
    return IntStream.range(0, request.getArgumentsCount() + request.getTypedArgumentsCount())
        .mapToObj(i ->
            Refusal.concerning(
                Reason.of("argument %s", number(i + 1L)),
                () ->
                    request.getArgumentsCount() > 0
                        ? plain(request.getArguments(i))
                        : typed(request.getTypedArguments(i))))
        .toList();
  }

  private static Parameter plain(DataValue value) {
    return switch (value.getValueCase()) {
      case NULL -> Parameter.VOID;
      case BOOL_VALUE -> as(Kind.BOOL, value);
      case INT64_VALUE -> as(Kind.INT64, value);
      case UINT64_VALUE -> as(Kind.UINT64, value);
      case DOUBLE_VALUE -> as(Kind.DOUBLE, value);
      case STRING_VALUE -> as(Kind.UTF8, value);
      case BYTES_VALUE -> as(Kind.STRING, value);
      case JSON_VALUE -> as(Kind.JSON, value);
      case DATE_VALUE -> temporal(Kind.DATE, value);
      case TIMESTAMP_VALUE -> temporal(Kind.TIMESTAMP, value);
      case INTERVAL_VALUE -> temporal(Kind.INTERVAL, value);
      case DECIMAL_VALUE -> {
        DecimalValue decimal = value.getDecimalValue();
        // The contract leaves out a precision that the caller did not state; this is YDB's usual.
        ColumnType type =
            decimal.getPrecision() == 0
                ? ColumnType.decimal(22, 9)
                : ColumnType.decimal(decimal.getPrecision(), decimal.getScale());
        yield Parameter.of(type, stored(type, value));
      }
      case NATIVE_VALUE, VALUE_NOT_SET -> throw noType();
    };
  }

  /** The narrow type where it holds the value, since every column of the family takes that one. */
  private static Parameter temporal(Kind narrow, DataValue value) {
    try {
      return as(narrow, value);
    } catch (Refusal _) {
      return as(narrow.wide(), value);
    }
  }

  private static Parameter as(Kind kind, DataValue value) {
    return Parameter.of(ColumnType.of(kind), stored(ColumnType.of(kind), value));
  }

  private static Parameter typed(StatementArgument argument) {
    ArgumentType declared = argument.getType();
    if (declared.getScalar() == ArgumentType.Scalar.UNTYPED && argument.getValue().hasNull()) {
      return Parameter.VOID;
    }
    var type = ColumnType.of(kind(declared.getScalar()));
    Function<DataValue, Parameter> item =
        value ->
            declared.getOptional()
                ? Parameter.optional(
                    type, value.hasNull() ? Optional.empty() : Optional.of(stored(type, value)))
                : Parameter.of(type, stored(type, value));
    return declared.getList()
        ? Parameter.list(
            type, declared.getOptional(), argument.getElementsList().stream().map(item).toList())
        : item.apply(argument.getValue());
  }

  /** A parameter can be a NaN or an infinity, which no literal can. */
  private static Stored stored(ColumnType type, DataValue value) {
    double real = value.getDoubleValue();
    if (!Double.isFinite(real) && DataValues.kind(type) == DataKind.DATA_KIND_DOUBLE) {
      return type.kind() == Kind.FLOAT
          ? new Stored.Float32((float) real)
          : new Stored.Float64(real);
    }
    return DataValues.literal(type, value).stored();
  }

  private static Kind kind(ArgumentType.Scalar scalar) {
    return switch (scalar) {
      case BOOL, INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, TIMESTAMP, INTERVAL ->
          Kind.valueOf(scalar.name());
      case FLOAT32 -> Kind.FLOAT;
      case FLOAT64 -> Kind.DOUBLE;
      case STRING -> Kind.UTF8;
      case BYTES -> Kind.STRING;
      case UNTYPED, SCALAR_UNSPECIFIED, UNRECOGNIZED -> throw noType();
    };
  }

  private static Refusal noType() {
    return Refusal.invalid("it is of no type that YDB takes");
  }
}
