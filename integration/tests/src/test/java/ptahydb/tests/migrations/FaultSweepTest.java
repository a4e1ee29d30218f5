package ptahydb.tests.migrations;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import ptahydb.sandbox.fault.Fault;
import ptahydb.tests.harness.FaultSweep;

/** Sweeps faults over a run of migrations. */
class FaultSweepTest {
  @TestFactory
  Stream<DynamicTest> noWriteIsLostOrRepeated() {
    return new FaultSweep(FaultSweepTest::run).tests("migrations", 12, 1);
  }

  /** BAD_REQUEST proves to a provider that nothing happened, so here its answer must be wrong. */
  @Test
  void theSweepNoticesAnOutcomeThatTheRecordContradicts() {
    try (var bench = new Bench()) {
      bench.onQuery("ADD INDEX", () -> Fault.parse("mislead:BAD_REQUEST"));

      assertThatThrownBy(new FaultedRun(bench)::runAndRecover)
          .isInstanceOf(AssertionError.class)
          .hasMessageContainingAll("against what the provider said", "ADD INDEX");
    }
  }

  private static String run(FaultSweep.Trial trial) {
    try (var bench = new Bench()) {
      bench.interfere(request -> trial.faultOf(request, bench.controls));
      return new FaultedRun(bench).runAndRecover();
    }
  }
}
