package ptahydb.tests.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ptahydb.wire.ProviderGrpc.getBeginTransactionMethod;
import static ptahydb.wire.ProviderGrpc.getCloseMethod;
import static ptahydb.wire.ProviderGrpc.getDescribeMethod;
import static ptahydb.wire.ProviderGrpc.getExecuteMethod;
import static ptahydb.wire.ProviderGrpc.getFinishTransactionMethod;
import static ptahydb.wire.ProviderGrpc.getInspectMethod;
import static ptahydb.wire.ProviderGrpc.getReleaseLockMethod;
import static ptahydb.wire.ProviderGrpc.getRenderMethod;
import static ptahydb.wire.ProviderGrpc.getTryLockMethod;

import io.grpc.MethodDescriptor;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import ptahydb.tests.harness.Database;
import ptahydb.tests.harness.LiveTest;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.wire.BeginTransactionRequest;
import ptahydb.wire.CloseRequest;
import ptahydb.wire.Execution;
import ptahydb.wire.FinishTransactionRequest;
import ptahydb.wire.FinishTransactionRequest.Action;
import ptahydb.wire.InspectRequest;
import ptahydb.wire.LockRequest;
import ptahydb.wire.LockResult;
import ptahydb.wire.RenderRequest;
import ptahydb.wire.Schema;
import ptahydb.wire.TransactionIsolation;
import ptahydb.wire.TransactionResult;
import ptahydb.wire.Unit;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.host.Host;
import ptahydb.workbench.host.HostFeatures;
import tools.jackson.databind.JsonNode;

/** What Ptah's conformance command asks of a provider with a database that it may change. */
class LiveConformanceTest {
  @AutoClose private static final Profiles PROVIDER = new Profiles();

  private static final JsonNode LIVE = Fixtures.FILE.get("live");

  @LiveTest(wholeDatabase = true)
  void aChangeShowsItsRevertLeavesNothingAndARefusedUnitKeepsWhatCameBefore(Database database) {
    try (var session = DatabaseSession.open(PROVIDER.fullHost(), database.url())) {
      Schema empty = read(session);
      List<Unit> refused = Fixtures.units(LIVE.get("refused"));
      for (Unit unit : refused) {
        assertThat(run(session, List.of(unit)).getOutcome())
            .as(unit.getSql())
            .isEqualTo(Execution.Outcome.NOT_APPLIED);
      }
      for (JsonNode change : LIVE.get("changes")) {
        List<Unit> apply = units(session, change.get("apply"));
        Execution stopped =
            run(session, Stream.concat(apply.stream(), Stream.of(refused.getFirst())).toList());
        assertThat(stopped.getOutcome()).as("%s", stopped).isEqualTo(Execution.Outcome.PARTIAL);
        assertThat(stopped.getAppliedCount()).as("%s", stopped).isEqualTo(apply.size());
        assertThat(read(session)).isNotEqualTo(empty).isEqualTo(read(session));

        session.execute(units(session, change.get("revert")), List.of());
        assertThat(read(session)).as("after %s", change.get("name")).isEqualTo(empty);
      }
    }
  }

  @LiveTest(wholeDatabase = true)
  void aLesserHostGetsAReadWithinItsFeaturesOrARefusal(Database database) {
    try (var session = DatabaseSession.open(PROVIDER.fullHost(), database.url())) {
      LIVE.get("changes")
          .forEach(change -> session.execute(units(session, change.get("apply")), List.of()));
      assertThat(read(session).getCommonObjects().getCommentsList()).hasSize(1);
    }
    var withoutIndexes = List.of("schema.common-objects", "schema.observed-columns");
    try (var session = DatabaseSession.open(PROVIDER.hostListing(withoutIndexes), database.url())) {
      assertThat(read(session).getCommonObjects().getCommentsList())
          .as("comments on an index that the read does not report")
          .isEmpty();
    }
    Profiles.lesser()
        .forEach((lacking, features) -> {
          Host host;
          try {
            host = PROVIDER.hostListing(features);
          } catch (Failure _) {
            PROVIDER.refusal(getDescribeMethod(), HostFeatures.describing(features), lacking);
            return;
          }
          try (var session = DatabaseSession.open(host, database.url())) {
            if (features.isEmpty()) {
              PROVIDER.refusal(getInspectMethod(), inspection(session), lacking);
            } else {
              assertThat(read(session).getTablesList()).as("without %s", lacking).hasSize(1);
            }
          }
        });
  }

  @LiveTest(wholeDatabase = true)
  void aHandleServesOnceAndEndsWithItsSession(Database database) {
    try (var rival = DatabaseSession.open(RunningProvider.shared().host(), database.url())) {
      var session = DatabaseSession.open(PROVIDER.fullHost(), database.url());
      assertThat(lock(getTryLockMethod(), rival, "first")).isEqualTo("ACQUIRED");
      assertThat(lock(getTryLockMethod(), session, "busy")).isEqualTo("BUSY");
      assertThat(lock(getReleaseLockMethod(), rival, "first")).isEqualTo("RELEASED");
      assertThat(lock(getReleaseLockMethod(), rival, "first")).isEqualTo("RELEASED");
      assertThat(lock(getReleaseLockMethod(), session, "fenced")).isEqualTo("NOT_ACQUIRED");
      assertThat(
              List.of(
                  lock(getTryLockMethod(), rival, "first"),
                  lock(getTryLockMethod(), session, "busy"),
                  lock(getTryLockMethod(), session, "fenced")))
          .doesNotContain("ACQUIRED", "UNKNOWN");
      assertThat(lock(getTryLockMethod(), session, "fresh")).isEqualTo("ACQUIRED");

      begin(session, "undone");
      assertThat(finish(session, "undone", Action.ROLLBACK))
          .isEqualTo(finish(session, "undone", Action.ROLLBACK))
          .returns(TransactionResult.Outcome.ROLLED_BACK, TransactionResult::getOutcome);
      begin(session, "empty");
      assertThat(finish(session, "empty", Action.COMMIT).getOutcome())
          .isEqualTo(TransactionResult.Outcome.COMMITTED);
      finish(session, "fenced", Action.ROLLBACK);
      assertThatThrownBy(() -> begin(session, "fenced")).hasMessageContaining("used before");
      begin(session, "abandoned");

      session.close();
      PROVIDER.unchecked(
          getCloseMethod(), CloseRequest.newBuilder().setSessionId(session.id()).build());
      PROVIDER.refusal(getInspectMethod(), inspection(session), "closed");
      PROVIDER.refusal(getInspectMethod(), inspection(rival), "of another process");
      PROVIDER.refusal(
          getFinishTransactionMethod(), ending(session, "abandoned", Action.COMMIT), "closed");
      assertThat(lock(getTryLockMethod(), rival, "afterwards")).isEqualTo("ACQUIRED");
    }
  }

  private static List<Unit> units(DatabaseSession session, JsonNode step) {
    if (!step.has("render")) {
      return Fixtures.units(step.get("units"));
    }
    var request =
        Fixtures.read(step.get("render"), RenderRequest.newBuilder())
            .setEngine("ydb")
            .putAllCapabilities(session.receipt().getCapabilitiesMap());
    return session.host().call(getRenderMethod(), request.build()).getUnitsList();
  }

  private static Execution run(DatabaseSession session, List<Unit> units) {
    return session.host().call(getExecuteMethod(), session.request(units, List.of()).build());
  }

  private static InspectRequest inspection(DatabaseSession session) {
    return InspectRequest.newBuilder().setSessionId(session.id()).build();
  }

  private static Schema read(DatabaseSession session) {
    return session.host().call(getInspectMethod(), inspection(session));
  }

  private static String lock(
      MethodDescriptor<LockRequest, LockResult> rpc, DatabaseSession session, String handle) {
    var request = LockRequest.newBuilder().setRequestId(Host.randomId());
    request.getScopeBuilder().setSessionId(session.id()).setLockId(handle).setName("conformance");
    return session.host().call(rpc, request.build()).getOutcome().name();
  }

  private static void begin(DatabaseSession session, String handle) {
    var request =
        BeginTransactionRequest.newBuilder()
            .setSessionId(session.id())
            .setTransactionId(handle)
            .setIsolation(TransactionIsolation.DEFAULT);
    session.host().call(getBeginTransactionMethod(), request.build());
  }

  private static TransactionResult finish(DatabaseSession session, String handle, Action action) {
    return session.host().call(getFinishTransactionMethod(), ending(session, handle, action));
  }

  private static FinishTransactionRequest ending(
      DatabaseSession session, String handle, Action action) {
    return FinishTransactionRequest.newBuilder()
        .setSessionId(session.id())
        .setTransactionId(handle)
        .setAction(action)
        .build();
  }
}
