package ptahydb.tests.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import ptahydb.tests.tables.Rig;
import ptahydb.workbench.cli.DatabasePlan;
import ptahydb.workbench.scope.Selection;

/** A selector hides objects from the planner, and they still need what they name. */
class HiddenDependentsTest {
  private static final String SCHEMA =
      """
      tables:
        log: {columns: {id: {type: Uint64, primary: true}, note: {type: Int32}}}
        orders:
          columns: {id: {type: Uint64, primary: true}}
          changefeeds: {feed: {mode: UPDATES, format: JSON}}
        visits:
          columns: {id: {type: Uint64, primary: true}}
          changefeeds: {seen: {mode: UPDATES, format: JSON}}
      topics:
        sink: {}
        idle: {}
      secrets:
        key: {value_env: PTAH_SECRET_KEY}
      external_data_sources:
        warehouse: {source_type: PostgreSQL, auth_method: BASIC, options: {LOGIN: a, PASSWORD_SECRET_PATH: key}}
      transfers:
        ingest: {source: orders/feed, target: log, using: '($m) -> { return [<| id: $m._offset |>]; }'}
      streaming_queries:
        copy: {text: 'INSERT INTO sink SELECT * FROM `visits/seen`;'}
      """;

  private record Attempt(String only, String schema, String dependent) {}

  @Test
  void nothingIsWrittenThatWouldBreakOne() {
    try (var rig = new Rig(Rig.NEWEST, "EnableExternalDataSources")) {
      rig.environment.put("PTAH_SECRET_KEY", "x");
      rig.apply(SCHEMA);
      int writes = rig.writes();

      for (Attempt attempt :
          List.of(
              new Attempt("log", SCHEMA.replace("Int32", "Int64"), "ingest"),
              new Attempt("log", without("log: "), "ingest"),
              new Attempt("orders", without("{feed: "), "ingest"),
              new Attempt("visits", without("{seen: "), "copy"),
              new Attempt("sink", without("sink: "), "copy"),
              new Attempt("key", SCHEMA.replace("key: ", "other: "), "warehouse"))) {
        assertThatThrownBy(() -> apply(rig, attempt.only(), attempt.schema()))
            .as(attempt.schema())
            .hasMessageContaining('"' + attempt.dependent() + '"');
      }
      assertThat(rig.writes()).isEqualTo(writes);

      apply(rig, "idle", without("idle: "));
      assertThat(rig.writes()).isEqualTo(writes + 1);
    }
  }

  private static String without(String line) {
    return String.join("\n", SCHEMA.lines().filter(one -> !one.contains(line)).toList());
  }

  private static void apply(Rig rig, String only, String schema) {
    var selection = new Selection(List.of(only), List.of());
    rig.execute(DatabasePlan.of(rig.session, rig.load(schema), List.of(), selection, true).units());
  }
}
