package ptahydb.tests.tables;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import ptahydb.tests.harness.FaultSweep;

/** Sweeps faults over the changes that are made while an application reads and writes. */
class LiveChangeSweepTest {
  private static final String TABLE =
      "CREATE TABLE t (id Int32 NOT NULL, n Int32, INDEX i GLOBAL ON (n), PRIMARY KEY (id));";

  @TestFactory
  Stream<DynamicTest> aPlainRebuild() {
    String wider = TABLE.replace("n Int32", "n Int64");
    return new FaultSweep(trial -> LiveChange.run(trial, TABLE, wider, true))
        .tests("a rebuild", 4, 1);
  }

  /** It takes two renames, between which the table is missing. */
  @TestFactory
  Stream<DynamicTest> aRebuildWithASerial() {
    String numbered = TABLE.replace("id Int32", "id Serial");
    String wider = numbered.replace("n Int32", "n Int64");
    return new FaultSweep(trial -> LiveChange.run(trial, numbered, wider, false))
        .tests("a rebuild with a Serial", 2, 0);
  }

  @TestFactory
  Stream<DynamicTest> anIndexReplacement() {
    String other = TABLE.replace("ON (n)", "ON (n, id)");
    return new FaultSweep(trial -> LiveChange.run(trial, TABLE, other, true))
        .tests("an index replacement", 4, 0);
  }
}
