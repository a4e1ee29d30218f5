package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.wire.Unit;
import ptahydb.workbench.reverse.GeneratedMigration;
import ptahydb.workbench.schema.DesiredSchema;
import tech.ydb.proto.scheme.SchemeOperationProtos.Entry;

/** Views and comments from a declaration to the sandbox and back, directly and as files. */
class ViewsAndCommentsTest {

  private static final String BOOKS =
      """
      CREATE TABLE `shop/books` (id Int64 NOT NULL, title Utf8, isbn Utf8, PRIMARY KEY (id),
        INDEX by_title GLOBAL ON (title));
      COMMENT ON TABLE `shop/books` IS 'All books';
      COMMENT ON COLUMN `shop/books`.title IS 'As printed';
      COMMENT ON COLUMN `shop/books`.isbn IS 'Thirteen digits';
      COMMENT ON INDEX by_title ON `shop/books` IS 'For search';
      CREATE VIEW `shop/z_titles` WITH (security_invoker = TRUE) AS SELECT title FROM `shop/books`;
      CREATE VIEW `shop/a_first` WITH (security_invoker = TRUE) AS
        SELECT title FROM `shop/z_titles` -- any one
        WHERE title>='A' LIMIT 1;
      COMMENT ON VIEW `shop/a_first` IS 'One title';
      """;

  /** Drops, adds and renames a commented part each, and changes a view and a view's comment. */
  private static final String CHANGED =
      """
      CREATE TABLE `shop/books` (id Int64 NOT NULL, title Utf8, year Int32, pages Int32, price Int32,
        PRIMARY KEY (id), INDEX titles GLOBAL ON (title), INDEX by_year GLOBAL ON (year));
      COMMENT ON COLUMN `shop/books`.title IS 'As printed';
      COMMENT ON COLUMN `shop/books`.year IS 'First edition';
      COMMENT ON COLUMN `shop/books`.pages IS 'Numbered ones';
      COMMENT ON COLUMN `shop/books`.price IS 'In cents';
      COMMENT ON INDEX titles ON `shop/books` IS 'For search';
      CREATE VIEW `shop/z_titles` WITH (security_invoker = TRUE) AS SELECT title, year FROM `shop/books`;
      CREATE VIEW `shop/a_first` WITH (security_invoker = TRUE) AS
        SELECT title FROM `shop/z_titles` WHERE title >= 'A' LIMIT 1;
      COMMENT ON VIEW `shop/a_first` IS 'Any title';
      """;

  private static final Map<String, String> CHANGED_COMMENTS =
      Map.of(
          "ptah.comment.column.title",
          "As printed",
          "ptah.comment.column.year",
          "First edition",
          "ptah.comment.column.pages",
          "Numbered ones",
          "ptah.comment.column.price",
          "In cents",
          "ptah.comment.index.titles",
          "For search");

  private final Rig rig = new Rig();

  @AfterEach
  void close() {
    rig.close();
  }

  @ParameterizedTest
  @CsvSource({"Int64, false", "Int64, true", "Uint64, false", "Uint64, true"})
  void aChangeConvergesAndItsReverseRestores(String keyType, boolean asText) {
    rig.apply(BOOKS);
    rig.operator.run("UPSERT INTO `shop/books` (id, title) VALUES (1, 'Emma')");
    Map<String, String> comments = attributes("shop/books");
    assertThat(comments).hasSize(4).containsEntry("ptah.comment", "All books");
    DesiredSchema changed = rig.load(CHANGED.replace("id Int64", "id " + keyType));
    GeneratedMigration files = GeneratedMigration.of(rig.target(), changed, rig.read(), true);

    if (asText) {
      rig.run(files.up());
    } else {
      rig.apply(changed, true);
    }

    assertThat(rig.plan(changed, true).preview()).isEmpty();
    assertThat(attributes("shop/books")).isEqualTo(CHANGED_COMMENTS);
    assertThat(attributes("shop/a_first")).isEqualTo(Map.of("ptah.comment", "Any title"));
    assertThat(rig.operator.run("SELECT * FROM `shop/a_first`")).containsExactly("Emma");
    rig.run(files.down());
    assertThat(rig.plan(BOOKS).preview()).isEmpty();
    assertThat(attributes("shop/books")).isEqualTo(comments);
  }

  @Test
  void anExportDeclaresWhatWasRead() {
    rig.apply(BOOKS);
    assertThat(rig.plan(rig.export()).preview()).isEmpty();
  }

  @Test
  void onlyTheTokensOfAQueryCount() {
    rig.apply(view("v", "SELECT 'a b' AS x"));
    assertThat(rig.plan(view("v", "SELECT /* still */ 'a b'   AS x ;")).preview()).isEmpty();
    for (String other : List.of("select 'a b' AS x", "SELECT 'a  b' AS x", "SELECT 'a b' AS X")) {
      assertThat(rig.plan(view("v", other)).preview()).first().isEqualTo("DROP VIEW `v`;");
    }
  }

  @Test
  void aPathPassesBetweenAViewAndOtherKinds() {
    rig.apply("topics: {p: {}}");
    rig.apply(view("p", "SELECT 1 AS x"));
    rig.apply("topics: {p: {}}");
    rig.apply(view("p.inside", "SELECT 1 AS x"));
    rig.apply(view("t", "SELECT 1 AS x"));
    rig.apply("CREATE TABLE t (id Int32 NOT NULL, PRIMARY KEY (id));");
    assertThatThrownBy(() -> rig.plan(view("t", "SELECT 1 AS x")))
        .hasMessageContainingAll("view \"t\"", "apply the drop first");
  }

  @Test
  void whatYdbCannotHoldIsRefusedByName() {
    String table = "tables: {t: {%s columns: {id: {type: Int64, primary: true}, %s}}}";
    String full = "{type: Utf8, comment: " + "x".repeat(4096) + "}";
    Map.of(
            view("v", "SELECT 1; DROP TABLE t"),
            "view \"v\": its query must be one statement",
            view("v", "-- nothing"),
            "view \"v\": it has no query",
            "views: {v: {body: SELECT 1, with_check: true}}",
            "WITH CHECK OPTION",
            view("t", "SELECT 1") + "\n" + table.formatted("", ""),
            "take the same path",
            table.formatted("comment: " + "é".repeat(2049) + ",", ""),
            "4098 bytes",
            table.formatted("", "c".repeat(81) + ": {type: Utf8, comment: c}"),
            "leaves 80 bytes",
            table.formatted("", "a: " + full + ", b: " + full + ", c: " + full),
            "a table holds 10240",
            table.formatted("comment: c, column_store: {},", ""),
            "column table",
            "CREATE TOPIC t; COMMENT ON TABLE t IS 'x';",
            "no statement before it creates",
            "CREATE VIEW v WITH (security_invoker = FALSE) AS SELECT 1;",
            "security_invoker")
        .forEach((schema, cause) ->
            assertThatThrownBy(() -> rig.plan(schema)).hasMessageContaining(cause));
  }

  @Test
  void aCommentStatementChecksItsObjectBeforeItWrites() {
    rig.apply(BOOKS);
    int writes = rig.writes();
    Map.of(
            "COMMENT ON TABLE missing IS 'x'", "nothing is at \"missing\"",
            "COMMENT ON VIEW `shop/books` IS 'x'", "of type TABLE",
            "COMMENT ON TABLE `shop/a_first` IS 'x'", "of type VIEW",
            "COMMENT ON COLUMN `shop/books`.gone IS 'x'", "no such column",
            "COMMENT ON INDEX gone ON `shop/books` IS 'x'", "no such index",
            "COMMENT ON TABLE `/other/books` IS 'x'", "outside the database",
            "CREATE TOPIC first; COMMENT ON TABLE `shop/books` IS '\\xff'", "not valid UTF-8",
            "DO BEGIN COMMENT ON TABLE `shop/books` IS 'x'; END DO", "outside any block")
        .forEach((statement, cause) ->
            assertThatThrownBy(() -> execute(statement)).hasMessageContaining(cause));
    execute("COMMENT ON COLUMN `shop/books`.gone IS NULL");
    assertThat(rig.writes()).isEqualTo(writes);

    execute(
        "PRAGMA TablePathPrefix('/local/shop'); COMMENT ON TABLE books IS \"it's\\n\"; COMMENT ON INDEX by_title ON books IS '';");
    assertThat(attributes("shop/books"))
        .containsEntry("ptah.comment", "it's\n")
        .doesNotContainKey("ptah.comment.index.by_title");
  }

  @Test
  void aBatchThatCannotRunWholeWritesNothing() {
    rig.apply("CREATE TABLE t (id Int32 NOT NULL, PRIMARY KEY (id));");
    rig.sandbox.controls().plant("/local/other", Entry.Type.DATABASE);
    int writes = rig.writes();
    assertThatThrownBy(() -> rig.apply(view("other.v", "SELECT 1 AS x")))
        .hasMessageContaining("\"other\" is another database");
    assertThat(rig.writes()).isEqualTo(writes);
  }

  @Test
  void aViewMadeUnderAPrefixIsReplacedAndNeverRecreatedWithoutIt() {
    rig.operator.run(
        "PRAGMA TablePathPrefix = '/local/shop'; CREATE VIEW v WITH (security_invoker = TRUE) AS SELECT 1 AS x");
    assertThatThrownBy(rig::export).hasMessageContainingAll("view \"shop/v\"", "PRAGMA");
    assertThat(rig.apply(view("shop.v", "SELECT 1 AS x"))).startsWith("DROP VIEW `shop/v`;");
  }

  private static String view(String name, String query) {
    return "views: {" + name + ": {body: \"" + query + "\"}}";
  }

  private Map<String, String> attributes(String path) {
    return rig.operator.describe(path).getAttributesMap();
  }

  private void execute(String unit) {
    rig.execute(List.of(Unit.newBuilder().setChangeId("0").setSql(unit).build()));
  }
}
