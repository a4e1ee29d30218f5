package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.workbench.host.Target;

/** The types that older releases do not store in a column table are refused before any write. */
class ColumnTableTypesTest {
  private static final String TABLE =
      "CREATE TABLE t (id Int32 NOT NULL, %s PRIMARY KEY (id)) WITH (STORE = COLUMN);";

  @ParameterizedTest
  @CsvSource({"Bool, Uint8", "Interval, Int64", "DyNumber, Utf8"})
  void aNewTableAndANewColumnAreRefusedAtPlanning(String type, String instead) {
    String schema = TABLE.formatted("v " + type + ",");
    String[] words = {"\"t\"", "\"v\"", "capability column_table_", "declare it as " + instead};
    try (var rig = new Rig(Rig.OLDEST)) {
      assertThatThrownBy(() -> rig.plan(schema)).hasMessageContainingAll(words);
      rig.apply(TABLE.formatted(""));
      assertThatThrownBy(() -> rig.plan(schema)).hasMessageContainingAll(words);
    }
    try (var rig = new Rig()) {
      assertThat(rig.apply(schema)).contains(type);
    }
  }

  @Test
  void offlineTheReleaseLineDecides() {
    String schema = TABLE.formatted("v Bool,");
    Target older = Rig.offline("25.3");
    Target newer = Rig.offline("25.4");

    assertThatThrownBy(() -> Rig.render(older, Rig.load(older, schema)))
        .hasMessageContaining("column_table_bool");
    assertThat(Rig.render(newer, Rig.load(newer, schema))).contains("`v` Bool");
  }
}
