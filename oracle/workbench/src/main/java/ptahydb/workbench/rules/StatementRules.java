package ptahydb.workbench.rules;

import java.util.List;
import ptahydb.wire.ArgumentType;
import ptahydb.wire.DataValue;
import ptahydb.wire.RunStatementRequest;
import ptahydb.wire.StatementResult;

/** RunStatement, ReadStatementRows and CloseStatement. */
final class StatementRules {

  private StatementRules() {}

  static void runRequest(Target target, Field request) {
    request.present("request_id").specified("access").between(1, DataRules.MAX_ROWS, "max_rows");
    request.all(Syntax.NOT_BLANK, "sql").all(Syntax.TEXT, "sql");
    if (request.at("access").holds(RunStatementRequest.Access.READ_ONLY)) {
      request.absent("for a read-only statement", "transaction_id");
    }
    target.needsOffer("sessions.typed-arguments", request, "typed_arguments");
    if (request.has("arguments")) {
      request.absent("beside arguments", "typed_arguments");
    }
    request.specified("typed_arguments.type.scalar");
    for (String path : List.of("arguments", "typed_arguments.value", "typed_arguments.elements")) {
      request.ifGiven(path, DataRules::value);
    }
    request.each("typed_arguments").forEach(StatementRules::typedArgument);
  }

  private static void typedArgument(Field argument) {
    ArgumentType type = argument.at("type").as(ArgumentType.class);
    boolean untyped = type.getScalar() == ArgumentType.Scalar.UNTYPED;
    if (untyped) {
      argument.absent("on an untyped null", "type.optional", "type.list");
    }
    argument.absent("for this type", type.getList() ? "value" : "elements");
    for (Field value : argument.each(type.getList() ? "elements" : "value")) {
      value.must(
          value.has("null")
              ? untyped || type.getOptional()
              : holds(type.getScalar(), value.as(DataValue.class)),
          "must be a value of its type");
    }
  }

  private static boolean holds(ArgumentType.Scalar scalar, DataValue value) {
    String digits = scalar.name().replaceAll("\\D", "");
    int spare = digits.isEmpty() ? 0 : Long.SIZE - Integer.parseInt(digits);
    long signed = value.getInt64Value();
    double real = value.getDoubleValue();
    return switch (scalar) {
      case INT8, INT16, INT32, INT64 ->
          value.hasInt64Value() && ((signed << spare) >> spare) == signed;
      case UINT8, UINT16, UINT32, UINT64 ->
          value.hasUint64Value() && Long.numberOfLeadingZeros(value.getUint64Value()) >= spare;
      case FLOAT32 -> value.hasDoubleValue() && Double.compare((float) real, real) == 0;
      case FLOAT64 -> value.hasDoubleValue();
      default -> value.getValueCase().name().equals(scalar + "_VALUE");
    };
  }

  static void runReply(Target target, Field reply) {
    reply.keeps(target.message(), "request_id").specified("outcome");
    switch (reply.as(StatementResult.class).getOutcome()) {
      case SUCCEEDED -> firstPage(target, reply);
      case FAILED ->
          reply
              .only("on a failure", "request_id", "outcome", "error", "error_code")
              .all(Syntax.LONG_TEXT, "error")
              .optional(Syntax.ERROR_CODE, "error_code");
      case REFUSED ->
          reply
              .only("on a refusal", "request_id", "outcome", "refusal")
              .all(Syntax.LINE, "refusal");
      default -> reply.only("on an unknown outcome", "request_id", "outcome");
    }
  }

  static void pageRequest(Field request) {
    closeRequest(request.present("column_count").between(1, DataRules.MAX_ROWS, "max_rows"));
  }

  static void pageReply(Target target, Field reply) {
    long width = target.message().number("column_count");
    for (Field row : rows(target, reply)) {
      row.at("values").must(row.count("values") == width, "must have one value a column");
      row.each("values").forEach(DataRules::value);
    }
  }

  static void closeRequest(Field request) {
    request.all(Syntax.LONG_TEXT, "page_token");
  }

  private static void firstPage(Target target, Field reply) {
    reply.absent("on success", "error", "error_code", "refusal");
    if (!reply.has("columns")) {
      reply.absent("without columns", "rows", "next_page_token");
    }
    List<Field> columns = reply.each("columns");
    columns.forEach(DataRules::column);
    rows(target, reply).forEach(row -> row.at("values").answers(columns, DataRules::cell));
  }

  private static List<Field> rows(Target target, Field page) {
    return page.optional(Syntax.LONG_TEXT, "next_page_token")
        .atMost((int) target.message().number("max_rows"), "rows")
        .each("rows");
  }
}
