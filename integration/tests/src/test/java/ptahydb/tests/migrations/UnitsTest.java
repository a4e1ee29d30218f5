package ptahydb.tests.migrations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tech.ydb.proto.query.YdbQuery.ExecuteQueryRequest;

/** Where a file is divided and how each piece is sent: the faults that users of other tools met. */
class UnitsTest {
  @AutoClose private final Bench bench = new Bench();

  @BeforeEach
  void createTables() {
    bench.execute(Bench.table("t") + ";" + Bench.table("u"));
  }

  /** The sandbox, like YDB, refuses a query with no statement and a block that was cut in two. */
  @Test
  void commentsMakeNoUnitAndBlocksStayWhole() {
    var units = new LinkedHashMap<String, Integer>();
    units.put("-- nothing", 0);
    units.put("", 0);
    units.put("/* a; b; */ ;;\n-- c;", 0);
    units.put("DELETE FROM u; $unused = 1; -- and no statement", 1);
    units.put("DO BEGIN DELETE FROM t; DELETE FROM u; END DO;", 1);
    units.put("DO BEGIN DO BEGIN DELETE FROM t; END DO; DELETE FROM u; END DO;", 1);
    units.put("DEFINE ACTION $a() AS DELETE FROM t; DELETE FROM u; END DEFINE; DO $a();", 1);
    units.put("DO BEGIN " + Bench.table("v") + "; " + Bench.table("w") + "; END DO;", 1);
    units.put("DELETE FROM t WHERE 'END DO; --' = \"; DO BEGIN\"; DROP TABLE v;", 2);
    units.put("\uFEFF-- saved on Windows;\r\nDROP TABLE w;\r\n/* done; */\r\n", 1);
    units.put("DROP TABLE t; -- done;", 1);

    bench.up(units.keySet().toArray(String[]::new));

    assertThat(bench.revisions().values())
        .map(revision -> (int) revision.getApplied())
        .containsExactlyElementsOf(units.values());
    assertThat(bench.sent("nothing")).isZero();
  }

  @Test
  void onlyDataStatementsRunInATransaction() {
    var inTransaction = new LinkedHashMap<String, Boolean>();
    inTransaction.put("ALTER TABLE t ADD COLUMN m Int32", false);
    inTransaction.put("UPDATE t SET m = 1", true);
    inTransaction.put("CREATE TOPIC feed", false);
    inTransaction.put("BATCH UPDATE t SET m = 2", false);
    inTransaction.put("DO BEGIN DELETE FROM u; END DO", true);
    inTransaction.put("DO BEGIN DROP TABLE u; END DO", false);

    bench.up(String.join(";\n", inTransaction.keySet()));

    assertThat(bench.requests)
        .filteredOn(request -> inTransaction.containsKey(request.query()))
        .map(request ->
            Map.entry(request.query(), ((ExecuteQueryRequest) request.message()).hasTxControl()))
        .containsExactlyElementsOf(inTransaction.entrySet());
  }

  @ParameterizedTest
  @ValueSource(strings = {"COMMIT;", "DO BEGIN DROP TABLE t; DELETE FROM u; END DO;"})
  void aLaterFileThatCannotRunStopsTheRunBeforeItStarts(String refused) {
    assertThatThrownBy(() -> bench.up("DROP TABLE u;", "DELETE FROM t; " + refused))
        .hasMessageContainingAll("2.up.sql", "the provider refuses");
    assertThat(bench.sent("DROP TABLE")).isZero();
  }

  /** The root has objects of the same names, which a unit without the prefix would change. */
  @Test
  void aPrefixAndANameReachEveryUnitOfAResumedFile() {
    bench.execute("CREATE TOPIC `q/feed`; CREATE TOPIC `app/q/feed`");
    String file =
        """
        PRAGMA TablePathPrefix = '/local/app';
        $id = 7;
        CREATE TOPIC other;
        ALTER TABLE t ADD COLUMN m Int32;
        ALTER TOPIC `q/feed` ADD CONSUMER c;
        INSERT INTO t (id, m) VALUES ($id, 1);
        """;
    assertThatThrownBy(() -> bench.up(file)).hasMessageContaining("NOT_APPLIED");
    bench.execute(Bench.table("`app/t`"));
    bench.up.allowDirty = true;

    bench.up(file, "-- +ptah check assert=\"SELECT m = 1 FROM `app/t` WHERE id = 7\"\n");

    bench.execute("ALTER TOPIC `/local/app/q/feed` DROP CONSUMER c");
    assertThatThrownBy(() -> bench.execute("ALTER TOPIC `/local/q/feed` DROP CONSUMER c"))
        .hasMessageContaining("NOT_APPLIED");
  }

  @ParameterizedTest
  @CsvSource({
    "SELECT COUNT(*) > 0 FROM t, does not hold",
    "SELECT id FROM t, one row of one column",
    "SELECT COUNT(*) FROM missing, could not run",
    "DELETE FROM t, read-only SELECT"
  })
  void aCheckThatDoesNotPassLeavesNoRevision(String assertion, String cause) {
    assertThatThrownBy(() -> bench.up("-- +ptah check assert=\"" + assertion + "\"\nDROP TABLE u;"))
        .hasMessageContaining(cause);
    assertThat(bench.revision(1)).isNull();
    assertThat(bench.sent("DROP TABLE") + bench.sent("DELETE FROM t")).isZero();
  }
}
