package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.sandbox.fault.Fault;
import ptahydb.workbench.reverse.GeneratedMigration;

class SerialsTest {
  private static final String SCHEMA =
      "tables: {t: {columns: {id: {type: %s, primary: true, %s}, v: {type: %s}}}}";
  private static final String INSERT = "INSERT INTO t (v) VALUES (1), (2);";

  private final Rig rig = new Rig();

  @AfterEach
  void close() {
    rig.close();
  }

  @Test
  void aNewIncrementGoesOnFromTheValueThatWasNext() {
    rig.apply(SCHEMA.formatted("BigSerial", "identity_increment: 3", "Int32"));
    rig.operator.run(INSERT);

    assertThat(rig.apply(SCHEMA.formatted("BigSerial", "identity_increment: 7", "Int32")))
        .doesNotContain("RESTART");
    rig.operator.run(INSERT);
    assertThat(rig.operator.run("SELECT id FROM t")).containsExactly("1", "4", "7", "14");
  }

  /** YDB replays a restart on every later change, and the next row would take a used key. */
  @Test
  void aSequenceThatAMigrationFileRestartedDoesNotChange() {
    String started = SCHEMA.formatted("BigSerial", "identity_start: 100", "Int32");
    rig.operator.runEach(rig.plan(started).preview());
    assertThat(rig.plan(started).preview()).isEmpty();

    assertThatThrownBy(() -> rig.plan(started.replace("100", "200")))
        .hasMessageContainingAll("\"id\"", "restart");
  }

  /** The last values are in no row any more, so only the sequence knows of them. */
  @ParameterizedTest
  @CsvSource({"Serial, Serial", "Serial, BigSerial", "BigSerial, SmallSerial"})
  void aRebuildCarriesThePosition(String before, String after) {
    rig.apply(SCHEMA.formatted(before, "not_null: true", "Int32"));
    rig.operator.run(INSERT + INSERT + "DELETE FROM t WHERE id > 2;");
    String wider = SCHEMA.formatted(after, "not_null: true", "Int64");

    assertThatThrownBy(() -> GeneratedMigration.of(rig.target(), rig.load(wider), rig.read(), true))
        .hasMessageContainingAll("no text form", "Serial");
    rig.rebuild(wider);
    rig.operator.run(INSERT);

    assertThat(rig.operator.run("SELECT id FROM t")).containsExactly("1", "2", "5", "6");
    assertThat(rig.operator.tables()).containsExactly("t");
  }

  /** A copy takes its table's attributes, and so the rebuild's mark. */
  @Test
  void theCopyThatAPositionWasReadFromIsKnownAsTheRebuildsOwn() {
    rig.apply(SCHEMA.formatted("Serial", "not_null: true", "Int32"));
    rig.operator.run(INSERT);
    String wider = SCHEMA.formatted("Serial", "not_null: true", "Int64");
    rig.sandbox
        .controls()
        .interfere(
            request -> request.name().equals("CopyTables") ? new Fault.DropAfter() : Fault.NONE);
    assertThatThrownBy(() -> rig.rebuild(wider)).hasMessageContaining("UNKNOWN");
    rig.sandbox.controls().interfere(_ -> Fault.NONE);
    assertThat(rig.operator.describe("__ptah_replaced_t").getAttributesMap())
        .containsKey("ptah.rebuild");

    rig.rebuild(wider);
    rig.operator.run(INSERT);

    assertThat(rig.operator.run("SELECT id FROM t")).containsExactly("1", "2", "3", "4");
    assertThat(rig.operator.tables()).containsExactly("t");
  }

  @Test
  void aColumnThatBecomesOneGoesOnAfterItsValues() {
    rig.apply(SCHEMA.formatted("Int32", "not_null: true", "Int32"));
    rig.operator.run("INSERT INTO t (id) VALUES (-5), (40)");

    rig.rebuild(SCHEMA.formatted("BigSerial", "identity_increment: 10", "Int32"));
    rig.operator.run(INSERT);

    assertThat(rig.operator.run("SELECT id FROM t")).containsExactly("-5", "40", "50", "60");
  }

  /** The copy takes the row along, and the new sequence would issue its value again. */
  @Test
  void aRowNumberedJustBeforeTheCopyStopsTheRebuild() {
    rig.apply(SCHEMA.formatted("Serial", "not_null: true", "Int32"));
    rig.before("CreateTable", INSERT);

    assertThatThrownBy(() -> rig.rebuild(SCHEMA.formatted("Serial", "not_null: true", "Int64")))
        .hasMessageContainingAll("PARTIAL", "written to");

    assertThat(rig.operator.run("SELECT id FROM t")).containsExactly("1", "2");
  }
}
