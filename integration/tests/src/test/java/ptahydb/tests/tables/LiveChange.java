package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import io.grpc.Context;
import io.grpc.StatusRuntimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import ptahydb.sandbox.Controls;
import ptahydb.sandbox.Sandbox;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.fault.Fault;
import ptahydb.sandbox.fault.Request;
import ptahydb.tests.harness.FaultSweep;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.workbench.Failure;
import ptahydb.workbench.cli.DatabasePlan;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.host.SessionLock;
import ptahydb.workbench.schema.DesiredSchema;

/**
 * One apply under the lock that meets one fault, beside an application, and the applies that follow
 * it. The application reads before every request of the provider's, and so sees each state that the
 * table passes through. In half of the runs it also writes, before a few requests in a row.
 */
final class LiveChange {
  private static final String APPLICATION = "/* application */ ";
  private static final String RETIRED = "__ptah_replaced_t";
  private static final int ROWS = 12;

  private final Sandbox sandbox;
  private final Operator operator;
  private final String wanted;
  private final boolean alwaysThere;
  private final boolean numbered;
  private final List<String> acknowledged = new ArrayList<>();
  private final List<String> failedReads = new ArrayList<>();
  private int requests;
  private int attempted;
  private int firstWrite = Integer.MAX_VALUE;
  private int writesLeft = 3;

  private LiveChange(Sandbox sandbox, Operator operator, String wanted, boolean alwaysThere) {
    this.sandbox = sandbox;
    this.operator = operator;
    this.wanted = wanted;
    this.alwaysThere = alwaysThere;
    numbered = wanted.contains("Serial");
  }

  static String run(FaultSweep.Trial trial, String held, String wanted, boolean alwaysThere) {
    try (Sandbox sandbox = Rig.sandbox(Release.of(Rig.NEWEST, Map.of()));
        var operator = new Operator(sandbox)) {
      operator.run(held);
      operator.grant("t", "reader", "ydb.generic.read");
      return new LiveChange(sandbox, operator, wanted, alwaysThere).run(trial);
    }
  }

  private String run(FaultSweep.Trial trial) {
    IntStream.range(0, ROWS).forEach(_ -> write());
    Random random = trial.random();
    if (trial.request() > 0 && random.nextBoolean()) {
      firstWrite = random.nextInt(trial.request() + 20);
    }
    Controls controls = sandbox.controls();
    besideTheApplication(request -> trial.faultOf(request, controls));
    Optional<String> stopped = apply();
    if (trial.request() == 0) {
      assertThat(stopped).as("the run without a fault").isEmpty();
    }
    synchronized (this) {
      writesLeft = 0;
    }
    besideTheApplication(request -> FaultSweep.healed(request, controls));
    controls.elapse(FaultSweep.LEASE);

    List<String> missing = new ArrayList<>(acknowledged);
    missing.removeAll(rows("t"));
    if (!missing.isEmpty()) {
      assertThat(rows(RETIRED)).as("the old table").containsAll(missing);
      // A provider that was killed gives no reason.
      assertThat(stopped.orElse("")).containsAnyOf(RETIRED, "Execute");
    }
    Optional<String> again = apply();
    if (again.isPresent()) {
      assertThat(again.get()).contains("both are kept", RETIRED);
      assertThat(missing).as("the rows that keep the old table").isNotEmpty();
      application("UPSERT INTO t SELECT * FROM " + RETIRED);
      application("DROP TABLE " + RETIRED);
      assertThat(apply()).isEmpty();
    } else if (numbered) {
      write();
    }
    controls.interfere(_ -> Fault.NONE);
    assertConverged();
    return again.isPresent() ? "both tables kept" : stopped.isEmpty() ? "finished" : "resumed";
  }

  private synchronized void assertConverged() {
    assertThat(rows("t"))
        .containsAll(acknowledged)
        .doesNotHaveDuplicates()
        .hasSizeLessThanOrEqualTo(attempted);
    assertThat(operator.tables()).containsExactly("t");
    var table = operator.describe("t");
    assertThat(table.getAttributesMap()).isEmpty();
    assertThat(table.getIndexesCount()).isOne();
    assertThat(table.getSelf().getPermissionsCount()).isOne();
    if (alwaysThere) {
      assertThat(failedReads).isEmpty();
    }
  }

  private void besideTheApplication(Function<Request, Fault> faults) {
    sandbox
        .controls()
        .interfere(request -> {
          if (request.isKeepalive() || request.query().startsWith(APPLICATION)) {
            return Fault.NONE;
          }
          readAndWrite(request);
          return faults.apply(request);
        });
  }

  private synchronized void readAndWrite(Request next) {
    try {
      application("SELECT id FROM t VIEW i WHERE n = 1");
      if (++requests >= firstWrite && writesLeft-- > 0) {
        write();
      }
    } catch (AssertionError refused) {
      failedReads.add("before " + next.name() + ": " + refused.getMessage());
    } catch (StatusRuntimeException _) {
      // A disconnect breaks the application's calls too, and acknowledges nothing.
    }
  }

  private void write() {
    int n = ++attempted;
    application(
        numbered
            ? "INSERT INTO t (n) VALUES (%d)".formatted(n)
            : "INSERT INTO t (id, n) VALUES (%d, %d)".formatted(n, n));
    acknowledged.add(Integer.toString(n));
  }

  private List<String> rows(String table) {
    try {
      return application("SELECT n FROM " + table);
    } catch (AssertionError missing) {
      assertThat(missing).hasMessageContaining("Cannot find table");
      return List.of();
    }
  }

  private List<String> application(String query) {
    // The call of the provider's that this runs within may be cancelled meanwhile.
    Context outer = Context.ROOT.attach();
    try {
      return operator.run(APPLICATION + query);
    } finally {
      Context.ROOT.detach(outer);
    }
  }

  /** Why the apply stopped, if it did. One that did not leaves nothing to plan. */
  private Optional<String> apply() {
    RunningProvider provider = RunningProvider.shared();
    provider.forget();
    try (DatabaseSession session = Rig.open(sandbox.url());
        SessionLock _ = session.lock("ptah_schema_apply", Optional.of(FaultSweep.LEASE))) {
      DesiredSchema schema = Rig.load(session.target(), wanted);
      DatabasePlan plan = DatabasePlan.of(session, schema, List.of(), true);
      if (!plan.isEmpty()) {
        session.execute(plan.units(), List.of());
        assertThat(DatabasePlan.of(session, schema, List.of(), true).preview()).isEmpty();
      }
      return Optional.empty();
    } catch (Failure failure) {
      assertThat(provider.notes() + Throwables.getStackTraceAsString(failure))
          .doesNotContain("contract violation", "Ptah would reject", "(INTERNAL)");
      return Optional.of(String.valueOf(failure.getMessage()));
    }
  }
}
