package ptahydb.database.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ptahydb.database.testing.ScriptedServer.QUERY;

import com.google.protobuf.ByteString;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import ptahydb.database.testing.ScriptedServer;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.ValueProtos.ResultSet;
import tech.ydb.proto.ValueProtos.Value;
import tech.ydb.proto.query.YdbQuery.CreateSessionResponse;
import tech.ydb.proto.query.YdbQuery.ExecuteQueryResponsePart;

class OperatorQueriesTest {
  private static final String EXECUTE = QUERY + "ExecuteQuery";
  private static final Query CHECK = Query.of("SELECT * FROM t");

  @AutoClose private final ScriptedServer server = new ScriptedServer();
  @AutoClose private final Connection connection = server.connect();

  @Test
  void onlyTheProvidersOwnReadHasADeadline() {
    server.on(EXECUTE, call -> call.reply(part(StatusCode.SUCCESS)));

    var _ = connection.ask(CHECK, Results.kept());
    var _ = connection.select(CHECK, Reason.of("read"));

    assertThat(server.calls(EXECUTE))
        .extracting(call -> call.header("grpc-timeout") != null)
        .containsExactly(false, true);
  }

  @Test
  void aPassingAnswerIsNotTakenForTheFailureOfTheQuery() {
    server.on(
        EXECUTE,
        call -> {
          var refused = CreateSessionResponse.newBuilder().setStatus(StatusCode.UNAUTHORIZED);
          server.on(QUERY + "CreateSession", next -> next.reply(refused));
          call.reply(part(StatusCode.BAD_SESSION));
        });

    assertThatThrownBy(() -> connection.ask(CHECK, Results.kept()))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("UNAUTHORIZED");
  }

  @Test
  void aResultPastTheLimitIsMarkedAndItsQueryStopped() {
    int mebibyte = 1 << 20;
    int parts = Results.MAX_BYTES / mebibyte;
    var cell = Value.newBuilder().setBytesValue(ByteString.copyFrom(new byte[mebibyte]));
    var part =
        part(StatusCode.SUCCESS)
            .setResultSet(ResultSet.newBuilder().addRows(Value.newBuilder().addItems(cell)));
    // The server never ends the call, and each part is a little over a mebibyte.
    server.on(
        EXECUTE,
        call -> {
          for (int i = 0; i < parts; i++) {
            call.send(part);
          }
        });

    Results results = connection.ask(CHECK, Results.kept());

    assertThat(results.cut()).isTrue();
    assertThat(results.set(0).getRowsCount()).isEqualTo(parts - 1);
    assertThat(server.calls(EXECUTE)).hasSize(1);
    server.calls(EXECUTE).getFirst().cancelled().join();
  }

  @Test
  void aNullArgumentIsVoidAndIsDeclaredOnlyIfTheTextDoesNot() {
    String yql = "DECLARE $p1 AS Void;\nSELECT $p1, $p2";

    Query query = Query.of(yql, List.of(Parameter.VOID, Parameter.VOID));

    assertThat(query.yql()).isEqualTo("DECLARE $p2 AS Void; " + yql);
    assertThat(query.parameters()).containsOnlyKeys("$p1", "$p2");
    assertThat(query.parameters().values())
        .allMatch(value -> value.getType().hasVoidType() && value.getValue().hasNullFlagValue());
  }

  private static ExecuteQueryResponsePart.Builder part(StatusCode status) {
    return ExecuteQueryResponsePart.newBuilder().setStatus(status);
  }
}
