package ptahydb.database.execute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ptahydb.database.testing.ScriptedServer.SCHEME;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.database.connection.Address;
import ptahydb.database.session.Session;
import ptahydb.database.testing.ImpatientClock;
import ptahydb.database.testing.ScriptedServer;
import ptahydb.database.testing.ScriptedServer.Call;
import ptahydb.kernel.Refusal;
import ptahydb.wire.ydb.scheme.DescribePathResult;
import ptahydb.wire.ydb.scheme.Entry;
import ptahydb.wire.ydb.view.DescribeViewRequest;
import ptahydb.wire.ydb.view.DescribeViewResult;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.scheme.SchemeOperationProtos.DescribePathRequest;

class LocalReadsTest {
  private static final String DESCRIBE_PATH = SCHEME + "DescribePath";
  private static final Map<String, Entry.Type> ENTRIES =
      Map.of(
          "/local/t", Entry.Type.TABLE,
          "/local/files", Entry.Type.EXTERNAL_TABLE,
          "/local/app/t", Entry.Type.EXTERNAL_TABLE,
          "/local/hidden", Entry.Type.VIEW);
  private static final Map<String, String> VIEWS =
      Map.of(
          "/local/app/plain", "SELECT * FROM t",
          "/local/nested", "SELECT * FROM `app/plain` UNION ALL SELECT * FROM nested",
          "/local/outward", "SELECT * FROM t WHERE id IN (SELECT id FROM files)",
          "/local/over_outward", "SELECT * FROM outward",
          "/local/prefixed", "PRAGMA TablePathPrefix('/local/app'); SELECT * FROM t",
          "/local/foreign", "SELECT * FROM `/other/t`",
          "/local/calling", "SELECT Canary::Run() FROM t");

  private final ScriptedServer server = new ScriptedServer();
  private Session session;

  @BeforeEach
  void open() {
    server.reportVersion("26.2.1.14");
    server.on(
        DESCRIBE_PATH,
        call -> {
          Entry.Type type = ENTRIES.getOrDefault(path(call), Entry.Type.VIEW);
          call.succeed(DescribePathResult.newBuilder().setSelf(Entry.newBuilder().setType(type)));
        });
    server.on(
        "Ydb.View.V1.ViewService/DescribeView",
        call -> {
          String query = VIEWS.get(call.request(DescribeViewRequest.parser()).getPath());
          if (query == null) {
            call.answer(StatusCode.SCHEME_ERROR);
          } else {
            call.succeed(DescribeViewResult.newBuilder().setQueryText(query));
          }
        });
    session = Session.open(Address.parse(server.address()), Map.of(), new ImpatientClock());
  }

  @AfterEach
  void close() {
    session.close();
    server.close();
  }

  @Test
  void eachViewIsFollowedOnceAndItsNamesStartAtTheDatabase() {
    LocalReads.prove(session, "SELECT * FROM nested");

    assertThat(server.calls(DESCRIBE_PATH).stream().map(LocalReadsTest::path).toList())
        .isEqualTo(List.of("/local/nested", "/local/app/plain", "/local/t"));
  }

  @ParameterizedTest
  @CsvSource({
    "files, EXTERNAL_TABLE",
    "over_outward, EXTERNAL_TABLE",
    "prefixed, EXTERNAL_TABLE",
    "foreign, outside the database",
    "calling, colon",
    "hidden, not visible"
  })
  void whatMayLeaveTheDatabaseIsRefused(String source, String cause) {
    assertThatThrownBy(() -> LocalReads.prove(session, "SELECT * FROM " + source))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("Canary");
  }

  private static String path(Call call) {
    return call.request(DescribePathRequest.parser()).getPath();
  }
}
