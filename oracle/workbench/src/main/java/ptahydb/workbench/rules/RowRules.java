package ptahydb.workbench.rules;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.wire.DataValue;
import ptahydb.wire.RenderRefusal;
import ptahydb.wire.RowWrite;

/** TypeRows, ReadRows and RenderRowWrites. */
final class RowRules {
  private RowRules() {}

  static void typeRequest(Target target, Field request) {
    DataRules.table(request.at("table"));
    request.names("columns.name", Syntax.TEXT);
    request
        .all(Syntax.TEXT, "live_table.columns.type")
        .names("live_table.columns.name", Syntax.TEXT);
    for (Field row :
        Stream.of("declared", "live").flatMap(it -> request.each(it).stream()).toList()) {
      row.at("values")
          .answers(
              request.each("columns"),
              (value, _) -> {
                if (carried(value)) {
                  DataRules.value(value);
                }
              });
    }
  }

  static void typeReply(Target target, Field reply) {
    Field request = target.message();
    List<Field> columns = columns(reply, request.each("columns.name"));
    for (String side : List.of("declared", "live")) {
      reply
          .at(side)
          .answers(
              request.each(side),
              (row, sent) -> {
                row.at("values")
                    .answers(
                        sent.each("values"),
                        (value, given) ->
                            value.must(
                                carried(value) == carried(given),
                                "must be set exactly when the request's is"));
                row.at("values")
                    .answers(
                        columns,
                        (value, column) -> {
                          if (carried(value)) {
                            DataRules.cell(value, column);
                          }
                        });
              });
    }
  }

  static void readRequest(Target target, Field request) {
    keyed(request.present("key_columns"))
        .between(1, DataRules.MAX_ROWS, "max_rows")
        .optional(Syntax.LONG_TEXT, "page_token");
  }

  static void readReply(Target target, Field page) {
    Field request = target.message();
    DataRules.page(page.keeps(request, "table"), request);
    if (!page.has("exists")) {
      page.present("complete").absent("for a missing table", "rows", "columns");
      return;
    }
    List<Field> columns = columns(page, request.each("columns"));
    page.each("rows").forEach(row -> row.at("values").answers(columns, DataRules::cell));
  }

  static void writesRequest(Target target, Field request) {
    target.needsOffer("render.text-units", request, "form");
    request.names("writes.change_id", Syntax.TEXT);
    for (Field write : request.each("writes")) {
      Field mode = keyed(write.specified("mode")).at("mode");
      if (!mode.holds(RowWrite.Mode.INSERT)) {
        write.present("key_columns");
      }
      boolean keyAlone = write.count("columns") == write.count("key_columns");
      write
          .must(
              keyAlone || !mode.holds(RowWrite.Mode.DELETE_BY_KEY), "must delete by its key alone")
          .must(
              !keyAlone || !mode.holds(RowWrite.Mode.UPDATE_BY_KEY),
              "must update a column outside its key")
          .all(Syntax.TEXT, "column_types.value")
          .at("values")
          .answers(write.each("columns"), (value, _) -> DataRules.value(value));
      write
          .each("column_types.key")
          .forEach(column -> column.among(write.texts("columns"), "a column of the write"));
    }
  }

  static void writesReply(Target target, Field reply) {
    Field request = target.message();
    if (reply.has("refusal")) {
      Field refusal = reply.only("beside a refusal", "refusal").at("refusal");
      refusal.specified("reason").all(Syntax.SHORT_LINE, "message");
      refusal.at("change_id").among(request.texts("writes.change_id"), "a write of the request");
      refusal.must(
          request.has("form") || !refusal.at("reason").holds(RenderRefusal.Reason.NO_TEXT_FORM),
          "must not miss a text outside the form TEXT");
      return;
    }
    if (request.has("form")) {
      reply.absent("in the form TEXT", "units.native");
    }
    ExecutionRules.units(target, reply);
    reply
        .present("complete")
        .at("units")
        .answers(
            request.each("writes"),
            (unit, write) ->
                unit.keeps(write, "change_id")
                    .ifGiven("native", it -> it.at("owner").echoes(write.at("table"))));
  }

  private static Field keyed(Field operation) {
    DataRules.table(operation.at("table"));
    Set<String> columns = operation.present("columns").names("columns", Syntax.TEXT);
    operation.names("key_columns", Syntax.TEXT);
    operation.each("key_columns").forEach(key -> key.among(columns, "one of the columns"));
    return operation;
  }

  private static List<Field> columns(Field reply, List<Field> names) {
    reply
        .at("columns")
        .answers(
            names,
            (column, name) -> {
              column.at("name").must(column.text("name").equals(name.text()), "must equal " + name);
              DataRules.column(column);
            });
    return reply.each("columns");
  }

  /** A value with no case is a column that the row does not carry. */
  private static boolean carried(Field value) {
    return value.as(DataValue.class).getValueCase() != DataValue.ValueCase.VALUE_NOT_SET;
  }
}
