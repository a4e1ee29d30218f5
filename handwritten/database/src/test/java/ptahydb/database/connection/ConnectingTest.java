package ptahydb.database.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ptahydb.database.testing.ScriptedServer.LIST_ENDPOINTS;
import static ptahydb.database.testing.ScriptedServer.LOGIN;
import static ptahydb.database.testing.ScriptedServer.SCHEME;

import io.grpc.Status;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.database.testing.ImpatientClock;
import ptahydb.database.testing.MockIssuer;
import ptahydb.database.testing.ScriptedServer;
import ptahydb.kernel.Refusal;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.YdbIssueMessage.IssueMessage;
import tech.ydb.proto.auth.YdbAuth.LoginRequest;
import tech.ydb.proto.auth.YdbAuth.LoginResult;
import tech.ydb.proto.discovery.DiscoveryProtos.EndpointInfo;
import tech.ydb.proto.discovery.DiscoveryProtos.ListEndpointsResult;

class ConnectingTest {
  private static final String DESCRIBE = SCHEME + "DescribePath";
  private static final IssueMessage ECHO = IssueMessage.newBuilder().setMessage("canary").build();

  @AutoClose private final ScriptedServer server = new ScriptedServer();
  private final ImpatientClock clock = new ImpatientClock();

  @Test
  void callsGoToTheAnnouncedNodeUnlessTheBalancerIsOff() {
    try (var node = new ScriptedServer()) {
      server.announce(node);

      describeThrough(node, address("", ""));
      assertThat(node.calls(DESCRIBE)).hasSize(1);
      describeThrough(server, address("", "?go_balancer=disable"));
      assertThat(server.calls(DESCRIBE)).hasSize(1);
    }
  }

  @Test
  void anonymousCallsNameTheDatabaseAndCarryNoTicket() {
    var call = describeThrough(server, address("", ""));

    assertThat(call.header("x-ydb-database")).isEqualTo("/local");
    assertThat(call.header("x-ydb-auth-ticket")).isNull();
  }

  @Test
  void tokenIsPresentedOnEveryCall() {
    var call = describeThrough(server, address("", "?token=t1"));

    assertThat(call.header("x-ydb-auth-ticket")).isEqualTo("t1");
    assertThat(server.calls(LIST_ENDPOINTS))
        .extracting(discovery -> discovery.header("x-ydb-auth-ticket"))
        .containsOnly("t1");
  }

  @Test
  void passwordIsExchangedOnceForATicket() {
    server.on(LOGIN, call -> call.succeed(LoginResult.newBuilder().setToken("a.b-_.c")));

    var call = describeThrough(server, address("alice:p%40ss@", ""));

    assertThat(call.header("x-ydb-auth-ticket")).isEqualTo("a.b-_.c");
    assertThat(server.calls(LOGIN))
        .extracting(login -> login.request(LoginRequest.parser()))
        .containsExactly(LoginRequest.newBuilder().setUser("alice").setPassword("p@ss").build());
  }

  @Test
  void refusedPortIsNamedWithoutWaiting() throws IOException {
    // Bound, so that nothing else can take the port, and never listening.
    try (var unused = new Socket()) {
      unused.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

      assertRefused(
          "ydb://127.0.0.1:" + unused.getLocalPort() + "/local", "connection was refused");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "UNAUTHORIZED, the user or the password is wrong",
    "SCHEME_ERROR, database does not exist"
  })
  void refusedLoginIsNamedAndNotRepeated(StatusCode status, String cause) {
    server.on(LOGIN, call -> call.answer(status, ECHO));

    assertRefused(address("canary:canary@", ""), cause);
    assertThat(server.calls(LOGIN)).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"''", "?go_balancer=disable"})
  void missingDatabaseIsNamed(String query) {
    server.on(LIST_ENDPOINTS, call -> call.answer(StatusCode.NOT_FOUND, ECHO));

    assertRefused(address("", query), "database does not exist");
  }

  @ParameterizedTest
  @CsvSource({
    "'', canary, takes no anonymous connection",
    "?token=canary, canary, does not accept the credential",
    "?token=canary, 'unauthenticated, Unknown database', database does not exist"
  })
  void unauthenticatedIsExplained(String query, String description, String cause) {
    server.on(
        LIST_ENDPOINTS, call -> call.end(Status.UNAUTHENTICATED.withDescription(description)));

    assertRefused(address("", query), cause);
  }

  @Test
  void databaseWithoutNodesNeedsTheBalancerOff() {
    server.on(LIST_ENDPOINTS, call -> call.succeed(ListEndpointsResult.newBuilder()));

    assertRefused(address("", ""), "add go_balancer=disable");
    assertThat(describeThrough(server, server.address())).isNotNull();
  }

  @ParameterizedTest
  @CsvSource({"?use_env_credentials, was given no credential"})
  void addressThatCannotBeServedIsRefusedBeforeAnyCall(String query, String cause) {
    assertRefused(address("", query), cause);
    assertThat(server.calls(LIST_ENDPOINTS)).isEmpty();
  }

  @Test
  void hostNameMayHoldUnderscores() {
    String address = address("", "").replace("127.0.0.1", "shop_ydb_1");
    var node = EndpointInfo.newBuilder().setAddress("shop_ydb_1").setPort(server.port());
    server.on(
        LIST_ENDPOINTS, call -> call.succeed(ListEndpointsResult.newBuilder().addEndpoints(node)));

    assertThat(describeThrough(server, address).header("x-ydb-database")).isEqualTo("/local");
    assertRefused(address.replace("shop", "canary"), "host name does not resolve");
    try (var page = new MockIssuer()) {
      page.answer(200, "flags");
      String monitoring = "?monitoring=" + page.url().replace("127.0.0.1", "shop_ydb_1");
      try (var connection = Connection.open(Address.parse(address + monitoring), Map.of(), clock)) {
        assertThat(connection.monitoring().orElseThrow().featureFlags())
            .asString(UTF_8)
            .isEqualTo("flags");
      }
    }
  }

  private String address(String user, String query) {
    return "ydb://" + user + "127.0.0.1:" + server.port() + "/local" + query;
  }

  private ScriptedServer.Call describeThrough(ScriptedServer node, String address) {
    node.on(DESCRIBE, call -> call.answer(StatusCode.SCHEME_ERROR));
    try (var connection = Connection.open(Address.parse(address), Map.of(), clock)) {
      assertThat(connection.describePath("/local/x")).isEmpty();
    }
    return node.calls(DESCRIBE).getLast();
  }

  private void assertRefused(String address, String cause) {
    assertThatThrownBy(() -> Connection.open(Address.parse(address), Map.of(), clock))
        .isInstanceOf(Refusal.class)
        .hasNoCause()
        .hasMessageContaining(cause)
        .message()
        .doesNotContain("canary", "127.0.0.1");
    assertThat(clock.pauses).isEmpty();
  }
}
