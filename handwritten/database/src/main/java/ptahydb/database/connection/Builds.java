package ptahydb.database.connection;

import com.google.protobuf.InvalidProtocolBufferException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import ptahydb.database.connection.CallFailure.Silence;
import ptahydb.database.connection.CallFailure.Unanswered;
import ptahydb.engine.script.BuildStatement;
import ptahydb.kernel.Reason;
import tech.ydb.proto.OperationProtos.CancelOperationRequest;
import tech.ydb.proto.OperationProtos.GetOperationRequest;
import tech.ydb.proto.OperationProtos.ListOperationsRequest;
import tech.ydb.proto.OperationProtos.Operation;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.operation.v1.OperationServiceGrpc;
import tech.ydb.proto.table.YdbTable.IndexBuildDescription;
import tech.ydb.proto.table.YdbTable.IndexBuildMetadata;
import tech.ydb.proto.table.YdbTable.IndexBuildState.State;

/** Stops the build that a statement leaves running when its time limit runs out. */
record Builds(Transport transport, Patience patience, String root) {
  // About 2 s and 20 s of pauses, which fit the 30 s that the host adds to a timeout.
  private static final int LOOKS_FOR_THE_START = 6;
  private static final int LOOKS_FOR_THE_END = 24;

  private static final int MAX_PAGE_SIZE = 100;

  private static final Set<State> UNDONE = Set.of(State.STATE_CANCELLED, State.STATE_REJECTED);

  /** YDB 25.1 and 26.2 end a listing with this token, and start over when asked for it. */
  private static final String LAST_PAGE = "0";

  /** Runs a statement. The builds listed before it are someone else's, and are left alone. */
  WriteOutcome watch(BuildStatement build, Supplier<WriteOutcome> statement) {
    Set<String> earlier;
    try {
      earlier = listed(build);
    } catch (CallFailure _) {
      return statement.get();
    }
    WriteOutcome outcome = statement.get();
    if (!(outcome instanceof WriteOutcome.Unknown) || !TimeLimit.current().ranOut()) {
      return outcome;
    }
    try {
      Set<String> started = startedSince(earlier, build);
      return started.size() == 1 ? stop(started.iterator().next()) : outcome;
    } catch (CallFailure failure) {
      return unknown(failure.refusal(Reason.of("cancel it")).reason());
    }
  }

  private Set<String> startedSince(Set<String> earlier, BuildStatement build) throws CallFailure {
    for (int look = 0; ; look++) {
      Set<String> started = listed(build);
      started.removeAll(earlier);
      if (!started.isEmpty() || look == LOOKS_FOR_THE_START || !patience.waitAfter(look)) {
        return started;
      }
    }
  }

  /** Only the build's last state tells: it may end by itself while the cancellation travels. */
  private WriteOutcome stop(String id) throws CallFailure {
    transport.unary(
        OperationServiceGrpc.getCancelOperationMethod(),
        CancelOperationRequest.newBuilder().setId(id).build(),
        Transport.bounded());
    var request = GetOperationRequest.newBuilder().setId(id).build();
    for (int look = 0; ; look++) {
      Operation build =
          transport
              .unary(OperationServiceGrpc.getGetOperationMethod(), request, Transport.bounded())
              .getOperation();
      if (build.getReady() && build.getStatus() == StatusCode.SUCCESS) {
        return new WriteOutcome.Applied();
      }
      // A failing status alone may be that of this request, not of the build.
      if (build.getReady() && UNDONE.contains(metadata(build).getState())) {
        return new WriteOutcome.Refused(
            Reason.of("YDB stopped the statement's build, and nothing of it is left"),
            build.getStatus());
      }
      if (look == LOOKS_FOR_THE_END || !patience.waitAfter(look)) {
        return unknown(Reason.of("it did not confirm its cancellation"));
      }
    }
  }

  private static WriteOutcome unknown(Reason why) {
    return new WriteOutcome.Unknown(
        Reason.of("the statement's build may still complete: %s", why), Optional.empty());
  }

  private Set<String> listed(BuildStatement build) throws CallFailure {
    String table = build.table().startsWith("/") ? build.table() : root + "/" + build.table();
    Set<String> ids = new HashSet<>();
    Set<String> asked = new HashSet<>(Set.of(LAST_PAGE));
    for (String token = ""; asked.add(token); ) {
      var page =
          transport.unary(
              OperationServiceGrpc.getListOperationsMethod(),
              ListOperationsRequest.newBuilder()
                  .setKind("buildindex")
                  .setPageSize(MAX_PAGE_SIZE)
                  .setPageToken(token)
                  .build(),
              Transport.bounded());
      CallFailure.check(page.getStatus(), page.getIssuesList());
      for (Operation operation : page.getOperationsList()) {
        IndexBuildDescription what = metadata(operation).getDescription();
        if (what.getPath().equals(table) && what.getIndex().getName().equals(build.index())) {
          ids.add(operation.getId());
        }
      }
      token = page.getNextPageToken();
    }
    return ids;
  }

  private static IndexBuildMetadata metadata(Operation operation) throws Unanswered {
    try {
      return IndexBuildMetadata.parseFrom(operation.getMetadata().getValue());
    } catch (InvalidProtocolBufferException _) {
      throw new Unanswered(Silence.MALFORMED);
    }
  }
}
