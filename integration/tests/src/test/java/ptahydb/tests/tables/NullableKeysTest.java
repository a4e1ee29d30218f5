package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import ptahydb.tests.harness.Project;
import ptahydb.workbench.database.Export;
import ptahydb.workbench.schema.DesiredSchema;

class NullableKeysTest {
  private static final String NULLABLE =
      "CREATE TABLE t (a Int32 NOT NULL, b Utf8, v Int32, PRIMARY KEY (a, b));";
  private static final String NOT_NULL = NULLABLE.replace("Utf8", "Utf8 NOT NULL");
  private static final String ROW = "UPSERT INTO t (a, b, v) VALUES (1, NULL, 5)";
  private static final String YAML =
      "tables: {t: {primary_key: [a, b], columns: {a: {type: Int32}, b: {type: Utf8%s}, v: {type: Int32}}}}";

  private final Rig rig = new Rig();

  @AfterEach
  void close() {
    rig.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        NULLABLE,
        "tables: {t: {primary_key: [a, b], columns: {a: {type: Int32}, b: {type: Utf8, nullable_key: true}, v: {type: Int32}}}}"
      })
  void aDeclaredOneIsCreatedNullable(String schema) {
    assertThat(rig.apply(schema)).contains("`a` Int32 NOT NULL,", "`b` Utf8,");

    rig.operator.run(ROW);
    assertThat(rig.operator.run("SELECT a, b FROM t")).containsExactly("1 NULL");
  }

  @Test
  void anOrdinaryKeyOfAYamlSchemaIsNotNull() {
    assertThat(rig.apply(YAML.formatted(""))).contains("`b` Utf8 NOT NULL,");
  }

  @Test
  void anExistingOneConvergesAndChangesWithoutARebuild() {
    rig.operator.runEach(List.of(NULLABLE, ROW));

    assertThat(rig.plan(NULLABLE).preview()).isEmpty();
    assertThat(rig.apply(NULLABLE.replace("v Int32", "v Int32, w Int32")))
        .isEqualTo("ALTER TABLE `t` ADD COLUMN `w` Int32;");
  }

  @Test
  void aKeyThatWasCreatedNotNullFromSuchYqlPlansNothing() {
    rig.operator.run(NOT_NULL);

    assertThat(rig.plan(NULLABLE).preview()).isEmpty();
    assertThat(rig.plan(rig.load(NULLABLE), true).preview()).isEmpty();
  }

  @Test
  void anExportKeepsIt() {
    rig.operator.run(NULLABLE);
    Facts held = HeldFacts.of(rig.operator, "t");
    String export = rig.export();

    assertThat(rig.plan(Export.of(rig.target(), rig.read()), true).preview()).isEmpty();
    rig.operator.runEach(List.of("DROP TABLE t;", export));
    assertThat(HeldFacts.of(rig.operator, "t")).isEqualTo(held);
  }

  @Test
  void aRebuildForAnotherReasonKeepsItAndItsNulls() {
    rig.operator.runEach(List.of(NULLABLE, ROW));

    assertThat(rig.rebuild(NULLABLE.replace("v Int32", "v Int64"))).contains("RENAME TO");
    assertThat(rig.operator.run("SELECT a, b, v FROM t")).containsExactly("1 NULL 5");
  }

  @Test
  void makingItNotNullTakesARebuild() {
    rig.operator.run(NULLABLE);

    assertThatThrownBy(() -> rig.plan(NOT_NULL))
        .hasMessageContainingAll("b", "--allow-table-rebuild");
    rig.rebuild(NOT_NULL);
    assertThat(HeldFacts.of(rig.operator, "t").has("columns.b.nullable_key")).isFalse();
  }

  @Test
  void aColumnTableRefusesOneByName() {
    String schema =
        YAML.formatted(", nullable_key: true")
            .replace("primary_key", "column_store: {}, primary_key");

    assertThatThrownBy(() -> rig.plan(schema)).hasMessageContainingAll("\"b\"", "column table");
  }

  /** Each file is run as its application runs it, and is then the declaration of what it made. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "ydb-platform-tpcc/ddl-ydb.sql",
        "ydb-platform-ydb-java-examples/V1__schema.sql",
        "ydb-platform-ydb-java-dialects/V1__create_series.sql"
      })
  void theTablesOfARealApplicationAreWhatItsFileDeclares(String name) throws IOException {
    Path file = Project.shared("real-yql/" + name);
    rig.operator.run(Files.readString(file));
    Map<String, Facts> theirs = HeldFacts.ofAll(rig.operator);
    assertThat(theirs.values())
        .anyMatch(
            table -> table.all().keySet().stream().anyMatch(fact -> fact.endsWith("nullable_key")));
    DesiredSchema declared = Rig.load(rig.target(), file);

    assertThat(rig.plan(declared, false).preview()).isEmpty();
    rig.apply("{}");
    rig.apply(declared, false);
    assertThat(HeldFacts.ofAll(rig.operator)).isEqualTo(theirs);
  }
}
