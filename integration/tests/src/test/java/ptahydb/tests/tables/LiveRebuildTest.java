package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import ptahydb.wire.Unit;

/** A rebuild beside writers, and after a run that stopped. */
class LiveRebuildTest {
  private static final String HELD =
      "CREATE TABLE t (id Int32 NOT NULL, n Int32, PRIMARY KEY (id));";
  private static final String WIDER = HELD.replace("n Int32", "n Int64");
  private static final String FRESH = "__ptah_rebuild_t";
  private static final String RETIRED = "__ptah_replaced_t";
  private static final String LATE_WRITE = "UPDATE t SET n = 99 WHERE id = 1";

  /** How many of a rebuild's units have run by each point. */
  private static final int CREATED = 1;

  private static final int COPIED = 2;
  private static final int SWAPPED = 3;

  private final Rig rig = new Rig();

  @BeforeEach
  void createTable() {
    rig.operator.run(HELD);
    rig.operator.run("INSERT INTO t (id, n) VALUES (1, 10), (2, 20), (3, NULL)");
  }

  @AfterEach
  void close() {
    rig.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {LATE_WRITE, "INSERT INTO t (id) VALUES (0)", "DELETE FROM t WHERE id = 1"})
  void aWriteDuringTheCopyStopsItWithTheOldTableInPlace(String write) {
    rig.before("INSERT INTO `" + FRESH, write);

    assertThatThrownBy(() -> rig.rebuild(WIDER))
        .hasMessageContainingAll("PARTIAL", "\"t\" is not rebuilt", "written to");

    assertThat(rig.operator.tables()).containsExactly("t");
    assertThat(rig.plan(HELD).preview()).isEmpty();
    List<String> rows = rows("t");
    rig.rebuild(WIDER);
    assertThat(rows("t")).isEqualTo(rows);
  }

  @Test
  void aWriteJustBeforeTheSwapKeepsBothTablesUntilSomeoneHasLooked() {
    rig.before("RenameTables", LATE_WRITE);

    assertThatThrownBy(() -> rig.rebuild(WIDER))
        .hasMessageContainingAll("PARTIAL", "\"t\"", RETIRED);
    assertThatThrownBy(() -> rig.rebuild(WIDER)).hasMessageContainingAll("NOT_STARTED", RETIRED);

    assertThat(rows(RETIRED)).contains("1 99");
    rig.operator.run("DROP TABLE " + RETIRED);
    rig.apply(WIDER);
    assertThat(rig.operator.describe("t").getAttributesMap()).isEmpty();
  }

  @Test
  void aWriteAfterTheSwapIsNoObstacle() {
    rig.before("FROM `" + RETIRED, LATE_WRITE);

    rig.rebuild(WIDER);

    assertThat(rows("t")).containsExactly("1 99", "2 20", "3 NULL");
  }

  @ParameterizedTest
  @CsvSource({"COUNT(*), not empty", "INSERT INTO `__ptah, the copy differs"})
  void aStrangersRowInTheNewTableIsFoundBeforeOrByTheProof(String request, String cause) {
    List<Unit> units = units();
    String stray = "INSERT INTO " + FRESH + " (id) VALUES (7)";
    rig.execute(units.subList(0, CREATED));
    rig.before(request, stray);

    assertThatThrownBy(() -> rig.execute(units.subList(CREATED, units.size())))
        .hasMessageContaining(cause);

    assertThat(rows("t")).hasSize(3);
  }

  @Test
  void aRebuildThatIsGivenUpIsClearedAway() {
    rig.execute(units().subList(0, COPIED));

    assertThat(rig.apply(HELD)).contains("An earlier rebuild");

    assertThat(rig.operator.tables()).containsExactly("t");
    assertThat(rig.operator.describe("t").getAttributesMap()).isEmpty();
  }

  @Test
  void noPlanDropsTheOnlyCopyOfARow() {
    rig.execute(units().subList(0, COPIED));
    rig.operator.run("DROP TABLE t");

    rig.apply(HELD);
    assertThatThrownBy(() -> rig.rebuild(WIDER)).hasMessageContainingAll(FRESH, "take the rows");

    assertThat(rows(FRESH)).hasSize(3);
  }

  @Test
  void aSwapThatSomeoneUndidKeepsTheRowsWrittenMeanwhile() {
    rig.execute(units().subList(0, SWAPPED));
    rig.operator.run(LATE_WRITE);
    rig.operator.run("ALTER TABLE t RENAME TO " + FRESH);
    rig.operator.run("ALTER TABLE " + RETIRED + " RENAME TO t");

    assertThatThrownBy(() -> rig.rebuild(WIDER)).hasMessageContainingAll(FRESH, "take the rows");

    assertThat(rows(FRESH)).contains("1 99");
  }

  @Test
  void aRunThatStoppedBetweenTwoRenamesIsFinishedAndNotReplacedByAnEmptyTable() {
    String indexed =
        "tables: {t: {columns: {id: {type: Int32, primary: true}, n: {type: Int64}},"
            + " indexes: {i: {fields: [n], auto_partitioning_by_load: ENABLED}}}}";
    List<Unit> units = rig.plan(rig.load(indexed), true).units();
    rig.execute(units.subList(0, units.size() - 3));
    rig.operator.run("ALTER TABLE t RENAME TO " + RETIRED);

    assertThatThrownBy(() -> rig.apply(HELD)).hasMessageContainingAll("two renames", RETIRED);
    rig.apply(indexed);

    assertThat(rig.operator.tables()).containsExactly("t");
    assertThat(rows("t")).hasSize(3);
  }

  @Test
  void aGrantRevokedDuringTheCopyStaysRevoked() {
    rig.operator.grant("t", "reader", "ydb.generic.read");
    List<Unit> units = units();
    rig.execute(units.subList(0, COPIED));
    assertThat(rig.operator.describe(FRESH).getSelf().getPermissionsCount()).isOne();
    rig.operator.handOver("t", "heir");

    rig.execute(units.subList(COPIED, units.size()));

    assertThat(rig.operator.describe("t").getSelf().getPermissionsList()).isEmpty();
    assertThat(rig.operator.describe("t").getSelf().getOwner()).isEqualTo("heir");
  }

  @Test
  void everyRowOfAKeyWithNullsIsCopied() {
    String table =
        "CREATE TABLE k (a Int32, b Utf8, c Int32 NOT NULL, d Int32, PRIMARY KEY (%s));" + HELD;
    rig.operator.run(table.formatted("a, b, c, d").replace(HELD, ""));
    List<String> rows = new ArrayList<>();
    for (int i = 0; i < 3 * 3 * 3 * 3; i++) {
      rows.add(
          "(%d, '%d', %d, %d)"
              .formatted(i % 3, i / 3 % 3, 1 + i / 9 % 3, i / 27)
              .replaceAll("'?0'?", "NULL"));
    }
    rig.operator.run("INSERT INTO k (a, b, c, d) VALUES " + String.join(", ", rows));
    List<String> before = rig.operator.run("SELECT a, b, c, d FROM k");

    // Each order puts other rows at the ends of the batches.
    for (String key : List.of("d, c, b, a", "c, a, d, b", "b, d, a, c")) {
      rig.rebuild(table.formatted(key));
      assertThat(rig.operator.run("SELECT a, b, c, d FROM k"))
          .containsExactlyInAnyOrderElementsOf(before);
    }
  }

  @Test
  void searchIndexesAreBuiltOverTheCopiedRows() {
    String table =
        """
        CREATE TABLE s (id Uint64 NOT NULL, n %s, e String, body Utf8, PRIMARY KEY (id),
          INDEX f GLOBAL USING fulltext_plain ON (body) WITH (tokenizer=standard),
          INDEX v GLOBAL USING vector_kmeans_tree ON (e)
            WITH (distance=cosine, vector_type=float, vector_dimension=3, levels=1, clusters=2));
        """;
    rig.apply(table.formatted("Int32"));
    rig.operator.run("INSERT INTO s (id, n) VALUES (1, 1)");
    int writes = rig.writes();

    assertThat(rig.rebuild(table.formatted("Int64")))
        .containsSubsequence("INSERT", "ADD INDEX `f`");

    assertThat(rig.statementsSince(writes))
        .containsSubsequence("INSERT", "ADD INDEX `f`", "ADD INDEX `v`", "RenameTables");
    assertThat(rig.operator.describe("s").getIndexesList()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"25.1.4.7, i, 1", "25.1.4.7, j, 2", "26.2.1.14, j, 1"})
  void theSwapIsOneRequestWhereTheServerSurvivesThat(String version, String index, int requests) {
    String table = HELD.replace("PRIMARY", "INDEX %s GLOBAL ON (n), PRIMARY");
    try (var server = new Rig(version)) {
      server.operator.run(table.formatted("i"));

      server.rebuild(table.formatted(index).replace("n Int32", "n Int64"));

      assertThat(server.statementsSince(0).split("RenameTables", -1)).hasSize(requests + 1);
    }
  }

  private List<Unit> units() {
    return rig.plan(rig.load(WIDER), true).units();
  }

  private List<String> rows(String table) {
    return rig.operator.run("SELECT id, n FROM " + table);
  }
}
