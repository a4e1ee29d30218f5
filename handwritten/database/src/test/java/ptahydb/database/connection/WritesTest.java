package ptahydb.database.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ptahydb.database.testing.ScriptedServer.COORDINATION;
import static ptahydb.database.testing.ScriptedServer.QUERY;
import static ptahydb.database.testing.ScriptedServer.TABLE;

import io.grpc.Context;
import io.grpc.Status;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.database.testing.ScriptedServer;
import ptahydb.kernel.Refusal;
import ptahydb.wire.ydb.table.AlterTableRequest;
import ptahydb.wire.ydb.table.CreateTableRequest;
import tech.ydb.proto.OperationProtos.GetOperationResponse;
import tech.ydb.proto.OperationProtos.Operation;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.coordination.Config;
import tech.ydb.proto.query.YdbQuery.CreateSessionResponse;
import tech.ydb.proto.query.YdbQuery.ExecuteQueryRequest;
import tech.ydb.proto.query.YdbQuery.ExecuteQueryResponsePart;

class WritesTest {
  private static final String EXECUTE = QUERY + "ExecuteQuery";
  private static final String DROP = "DROP TABLE t;";

  @AutoClose private final ScriptedServer server = new ScriptedServer();
  @AutoClose private final Connection connection = server.connect();

  private final Map<String, Supplier<WriteOutcome>> nativeWrites =
      Map.of(
          TABLE + "CreateTable",
              () -> connection.createTable(CreateTableRequest.getDefaultInstance()),
          TABLE + "AlterTable", () -> connection.alterTable(AlterTableRequest.getDefaultInstance()),
          COORDINATION + "CreateNode",
              () -> connection.createNode("/local/n", Config.getDefaultInstance()),
          COORDINATION + "AlterNode",
              () -> connection.alterNode("/local/n", Config.getDefaultInstance()),
          COORDINATION + "DropNode", () -> connection.dropNode("/local/n"));

  @ParameterizedTest
  @CsvSource({
    "SUCCESS, Applied",
    "SCHEME_ERROR, Refused",
    "OVERLOADED, Unknown",
    "UNAVAILABLE, Unknown",
    "BAD_SESSION, Unknown"
  })
  void everyWriteIsSentOnceWithNoDeadline(StatusCode status, String outcome) {
    nativeWrites.forEach((method, write) -> {
      server.on(method, call -> call.answer(status));
      assertSentOnce(method, write, outcome);
    });
    server.on(EXECUTE, call -> call.reply(ExecuteQueryResponsePart.newBuilder().setStatus(status)));
    assertSentOnce(EXECUTE, () -> connection.execute(DROP), outcome);
  }

  @Test
  void writeWhoseAnswerIsLostIsUnknown() {
    nativeWrites.forEach((method, write) -> {
      server.on(method, call -> call.end(Status.UNAVAILABLE));
      assertSentOnce(method, write, "Unknown");
    });
    server.on(
        EXECUTE,
        call -> {
          call.send(ExecuteQueryResponsePart.newBuilder().setStatus(StatusCode.SUCCESS));
          call.end(Status.UNAVAILABLE);
        });
    assertSentOnce(EXECUTE, () -> connection.execute(DROP), "Unknown");
  }

  @ParameterizedTest
  @CsvSource({"SCHEME_CHANGE, 901, Refused", "STEPWISE, 1, Unknown", "DATA, 1, Unknown"})
  void onlyOneWholeSchemeChangeIsSentAgainAndNotForEver(WriteKind kind, int sends, String outcome) {
    var busy = ExecuteQueryResponsePart.newBuilder().setStatus(StatusCode.OVERLOADED);
    busy.addIssuesBuilder().setSeverity(1).setMessage("path is under operation");
    server.on(EXECUTE, call -> call.reply(busy));

    assertThat(connection.execute(DROP, kind).getClass().getSimpleName()).isEqualTo(outcome);
    assertThat(server.calls(EXECUTE)).hasSize(sends);
  }

  @Test
  void aWriteThatMetABusyPathIsNotSentAgainOnceItsCheckFails() {
    var busy = ExecuteQueryResponsePart.newBuilder().setStatus(StatusCode.OVERLOADED);
    busy.addIssuesBuilder().setSeverity(1).setMessage("path is under operation");
    server.on(EXECUTE, call -> call.reply(busy));
    Runnable staleAfterTwoSends =
        () -> {
          if (server.calls(EXECUTE).size() == 2) {
            throw Refusal.precondition("it has changed");
          }
        };

    assertThatThrownBy(() -> ResendCheck.over(staleAfterTwoSends, () -> connection.execute(DROP)))
        .hasMessage("it has changed");
    assertThat(server.calls(EXECUTE)).hasSize(2);
  }

  @Test
  void operationThatIsStillRunningIsUnknown() {
    var running = Operation.newBuilder().setStatus(StatusCode.SUCCESS).setReady(false);
    String method = TABLE + "AlterTable";
    server.on(method, call -> call.reply(GetOperationResponse.newBuilder().setOperation(running)));

    assertSentOnce(method, nativeWrites.get(method), "Unknown");
  }

  @Test
  void queriesShareOneSessionUntilItFails() {
    server.on(EXECUTE, call -> call.end(Status.OK));
    assertThat(List.of(connection.execute(DROP), connection.execute(DROP)))
        .containsOnly(new WriteOutcome.Applied());
    server.on(
        EXECUTE,
        call ->
            call.reply(ExecuteQueryResponsePart.newBuilder().setStatus(StatusCode.BAD_SESSION)));
    connection.execute(DROP);
    server.on(EXECUTE, call -> call.end(Status.UNAVAILABLE));
    connection.execute(DROP);
    connection.execute(DROP);

    var requests =
        server.calls(EXECUTE).stream()
            .map(call -> call.request(ExecuteQueryRequest.parser()))
            .toList();
    assertThat(requests)
        .extracting(ExecuteQueryRequest::getSessionId)
        .containsExactly("query1", "query1", "query1", "query2", "query3");
    assertThat(requests)
        .allMatch(
            request -> !request.hasTxControl() && request.getQueryContent().getText().equals(DROP));
  }

  @Test
  void pinnedSessionOutlivesTheCallThatOpenedIt() {
    server.on(EXECUTE, call -> call.end(Status.OK));

    try (var firstCall = Context.current().withCancellation()) {
      firstCall.run(() -> connection.execute(DROP));
    }
    connection.execute(DROP);

    assertThat(server.calls(QUERY + "CreateSession")).hasSize(1);
  }

  @Test
  void writeThatWasNeverSentIsARefusal() {
    server.on(EXECUTE, call -> call.end(Status.OK));
    server.on(COORDINATION + "DropNode", call -> call.answer(StatusCode.SUCCESS));
    server.on(
        QUERY + "CreateSession",
        call -> call.reply(CreateSessionResponse.newBuilder().setStatus(StatusCode.OVERLOADED)));
    var cancelled = Context.current().withCancellation();
    cancelled.cancel(null);

    assertThatThrownBy(() -> connection.execute(DROP))
        .isInstanceOf(Refusal.class)
        .hasMessage("cannot open a query session: YDB answered OVERLOADED");
    assertThatThrownBy(() -> cancelled.run(() -> connection.dropNode("/local/n")))
        .hasMessageContaining("before its write was sent");
    assertThat(server.calls(EXECUTE)).isEmpty();
    assertThat(server.calls(COORDINATION + "DropNode")).isEmpty();
  }

  private void assertSentOnce(String method, Supplier<WriteOutcome> write, String outcome) {
    assertThat(write.get().getClass().getSimpleName()).as(method).isEqualTo(outcome);
    assertThat(server.calls(method))
        .singleElement()
        .matches(call -> call.header("grpc-timeout") == null);
  }
}
