package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import ptahydb.tests.harness.RunningProvider;

/** Faults that users reported of other YDB tools. */
class ReportedFaultsTest {
  private static final String TABLE =
      "tables: {t: {columns: {id: {type: Uint64, primary: true}%s}}}";

  /** ydb-platform/ydb 19923: ALTER SEQUENCE takes no relative path. */
  @Test
  void aSequenceIsNamedByItsAbsolutePathOrReportedAsLeftOut() {
    String schema =
        "tables: {t: {columns: {id: {type: BigSerial, primary: true, identity_start: 500}}}}";
    try (var rig = new Rig()) {
      assertThat(rig.apply(schema)).contains("ALTER SEQUENCE `/local/t/_serial_column_id`");
      rig.operator.runEach(
          List.of("ALTER TABLE t ADD COLUMN v Int32;", "INSERT INTO t (v) VALUES (1);"));
      assertThat(rig.operator.run("SELECT id FROM t")).containsExactly("500");

      var offline = Rig.offline(Rig.NEWEST);
      assertThat(Rig.render(offline, Rig.load(offline, schema)))
          .contains("BigSerial")
          .doesNotContain("SEQUENCE");
      assertThat(RunningProvider.shared().notes()).contains("left out of column t.id", "500");
    }
  }

  /** ydb-platform/ydb 5253: a NOT NULL column cannot be added. */
  @Test
  void aNotNullColumnIsAddedOnlyWithADefaultAndTheCapability() {
    String bare = TABLE.formatted(", paid: {type: Bool, not_null: true}");
    String filled = TABLE.formatted(", paid: {type: Bool, not_null: true, default: false}");
    try (var without = new Rig(Rig.OLDEST);
        var with = new Rig(Rig.OLDEST, "EnableAddColumsWithDefaults")) {
      without.apply(TABLE.formatted(""));
      assertThatThrownBy(() -> without.plan(filled))
          .hasMessageContainingAll(
              "paid", "add_column_with_default", "EnableAddColumsWithDefaults", "monitoring");

      with.apply(TABLE.formatted(""));
      with.operator.run("INSERT INTO t (id) VALUES (1)");
      assertThatThrownBy(() -> with.plan(bare)).hasMessageContainingAll("paid", "NOT NULL");
      with.apply(filled);
      assertThat(with.operator.run("SELECT paid FROM t")).containsExactly("false");
    }
  }

  /** ydb-platform/ydb 7807: a default of the wrong literal type. */
  @Test
  void aDefaultIsALiteralOfItsColumnsType() {
    try (var rig = new Rig()) {
      assertThat(
              rig.apply(
                  TABLE.formatted(
                      ", state: {type: Utf8, default: new}, n: {type: Int64, default: 7}")))
          .contains("DEFAULT 'new'u", "DEFAULT 7l")
          .doesNotContain("CAST");
    }
  }

  /** ydb-platform/dbt-ydb 18: a double-quoted name is a string. */
  @Test
  void aColumnNamedLikeAKeywordIsInBackticks() {
    try (var rig = new Rig()) {
      rig.apply(TABLE.formatted(""));
      assertThat(rig.apply(TABLE.formatted(", order: {type: Int32}")))
          .isEqualTo("ALTER TABLE `t` ADD COLUMN `order` Int32;");
    }
  }

  /** ycforge/ydb-orm 89: the order of a key is ignored. */
  @Test
  void aKeyInAnotherOrderIsARefusalOrARebuild() {
    String schema =
        "tables: {t: {primary_key: [%s], columns: {a: {type: Int32}, b: {type: Int32}}}}";
    try (var rig = new Rig()) {
      rig.apply(schema.formatted("a, b"));
      rig.operator.run("INSERT INTO t (a, b) VALUES (1, 2)");

      assertThatThrownBy(() -> rig.plan(schema.formatted("b, a")))
          .hasMessageContainingAll("primary key", "--allow-table-rebuild");
      rig.rebuild(schema.formatted("b, a"));
      assertThat(rig.operator.describe("t").getPrimaryKeyList()).containsExactly("b", "a");
      assertThat(rig.operator.run("SELECT a, b FROM t")).containsExactly("1 2");
    }
  }

  /**
   * terraform-provider-ydb 71 and 41: another spelling of a type or of a duration drifts for ever.
   */
  @Test
  void aSpellingThatYdbDoesNotKeepPlansNothing() {
    String schema =
        """
        tables:
          t:
            columns: {id: {type: Uint64, primary: true}, at: {type: Timestamp}}
            platform: {ydb: {row_deletion_column: at, row_deletion_interval: %2$s}}
        external_data_sources:
          bucket: {source_type: ObjectStorage, location: 'https://storage.example.test/', auth_method: NONE}
        external_tables:
          prices: {data_source: bucket, location: prices/, columns: [{name: n, type: %1$s}], options: {FORMAT: csv_with_names}}
        """;
    try (var rig = new Rig(Rig.NEWEST, "EnableExternalDataSources")) {
      rig.apply(schema.formatted("int32", "P5W"));
      assertThat(rig.plan(schema.formatted("Int32", "P35D")).preview()).isEmpty();
    }
  }
}
