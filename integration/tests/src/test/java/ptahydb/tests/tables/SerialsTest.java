package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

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

  @Test
  void aTableWithOneIsNotRebuilt() {
    rig.apply(SCHEMA.formatted("Serial", "not_null: true", "Int32"));

    assertThatThrownBy(() -> rig.rebuild(SCHEMA.formatted("Serial", "not_null: true", "Int64")))
        .hasMessageContainingAll("\"t\"", "Serial");
  }
}
