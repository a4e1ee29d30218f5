package ptahydb.sandbox.rpc;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SUCCESS;

import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Fields;
import ptahydb.sandbox.core.Outbox;
import ptahydb.sandbox.query.Sessions;
import tech.ydb.proto.ValueProtos.ResultSet;
import tech.ydb.proto.query.YdbQuery.AttachSessionRequest;
import tech.ydb.proto.query.YdbQuery.BeginTransactionRequest;
import tech.ydb.proto.query.YdbQuery.BeginTransactionResponse;
import tech.ydb.proto.query.YdbQuery.CreateSessionResponse;
import tech.ydb.proto.query.YdbQuery.ExecMode;
import tech.ydb.proto.query.YdbQuery.ExecuteQueryRequest;
import tech.ydb.proto.query.YdbQuery.ExecuteQueryResponsePart;
import tech.ydb.proto.query.YdbQuery.SessionState;
import tech.ydb.proto.query.YdbQuery.StatsMode;
import tech.ydb.proto.query.YdbQuery.Syntax;
import tech.ydb.proto.query.v1.QueryServiceGrpc;

/** The query service. */
public record QueryRpcs(Sessions sessions) {
  private static final int ROWS_PER_PART = 500;

  public void route(Routes routes) {
    routes.direct(
        QueryServiceGrpc.getCreateSessionMethod(),
        _ ->
            CreateSessionResponse.newBuilder()
                .setSessionId(sessions.create(DiscoveryRpcs.NODE_ID))
                .setNodeId(DiscoveryRpcs.NODE_ID)
                .build());
    routes.command(
        QueryServiceGrpc.getDeleteSessionMethod(),
        request -> sessions.delete(request.getSessionId()));
    routes.serverStream(QueryServiceGrpc.getAttachSessionMethod(), this::attach);
    routes.direct(QueryServiceGrpc.getBeginTransactionMethod(), this::begin);
    routes.command(
        QueryServiceGrpc.getCommitTransactionMethod(),
        request -> sessions.commit(request.getSessionId(), request.getTxId()));
    routes.command(
        QueryServiceGrpc.getRollbackTransactionMethod(),
        request -> sessions.rollBack(request.getSessionId(), request.getTxId()));
    routes.serverStream(QueryServiceGrpc.getExecuteQueryMethod(), this::execute);
  }

  private void attach(AttachSessionRequest request, Outbox<SessionState> out) {
    sessions.attach(request.getSessionId(), out);
    out.send(SessionState.newBuilder().setStatus(SUCCESS).build());
  }

  private BeginTransactionResponse begin(BeginTransactionRequest request) {
    var reply = BeginTransactionResponse.newBuilder();
    reply.getTxMetaBuilder().setId(sessions.begin(request.getSessionId(), request.getTxSettings()));
    return reply.build();
  }

  private void execute(ExecuteQueryRequest request, Outbox<ExecuteQueryResponsePart> out) {
    check(request);
    String text = request.getQueryContent().getText();
    Sessions.Answer answer =
        request.hasTxControl()
            ? sessions.execute(
                request.getSessionId(), text, request.getParametersMap(), request.getTxControl())
            : sessions.execute(request.getSessionId(), text, request.getParametersMap());
    for (int index = 0; index < answer.results().size(); index++) {
      ResultSet set = answer.results().get(index);
      int from = 0;
      do {
        int to = Math.min(from + ROWS_PER_PART, set.getRowsCount());
        var part =
            ExecuteQueryResponsePart.newBuilder().setStatus(SUCCESS).setResultSetIndex(index);
        part.getResultSetBuilder()
            .addAllColumns(set.getColumnsList())
            .addAllRows(set.getRowsList().subList(from, to));
        out.send(part.build());
        from = to;
      } while (from < set.getRowsCount());
    }
    var last = ExecuteQueryResponsePart.newBuilder().setStatus(SUCCESS);
    if (!answer.transaction().isEmpty()) {
      last.getTxMetaBuilder().setId(answer.transaction());
    }
    if (request.getStatsMode() == StatsMode.STATS_MODE_BASIC) {
      last.getExecStatsBuilder().addQueryPhases(answer.written());
    }
    out.send(last.build());
    out.finish();
  }

  private static void check(ExecuteQueryRequest request) {
    Fields.refuse(request, "pool_id", "stats_period_ms", "arrow_format_settings");
    Failure.refuseIf(
        request.getExecMode() == ExecMode.EXEC_MODE_UNSPECIFIED,
        BAD_REQUEST,
        "Unexpected query mode");
    if (request.getExecMode() != ExecMode.EXEC_MODE_EXECUTE) {
      throw Failure.unsupported(request.getExecMode().name());
    }
    if (request.getStatsModeValue() > StatsMode.STATS_MODE_BASIC_VALUE) {
      throw Failure.unsupported(request.getStatsMode().name());
    }
    if (request.getQueryContent().getSyntax() == Syntax.SYNTAX_PG
        || request.getResultSetFormat() == ResultSet.Format.FORMAT_ARROW) {
      throw Failure.unsupported("PostgreSQL syntax or Arrow results");
    }
  }
}
