package ptahydb.database.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ptahydb.database.testing.ScriptedServer.QUERY;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.database.connection.Address;
import ptahydb.database.lock.LockAnswer;
import ptahydb.database.testing.ImpatientClock;
import ptahydb.database.testing.ScriptedServer;
import ptahydb.generated.Capability;

class SessionsTest {
  private final ScriptedServer server = new ScriptedServer();
  private final Sessions sessions = new Sessions(Map.of(), new ImpatientClock());
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private HttpServer monitoring;

  @BeforeEach
  void start() throws IOException {
    server.reportVersion("25.1.4.7");
    monitoring = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    monitoring.start();
  }

  @AfterEach
  void stop() {
    sessions.close();
    server.close();
    monitoring.stop(0);
  }

  @Test
  void withoutMonitoringTheLineDecides() {
    Session session = sessions.get(sessions.open(Address.parse(server.address())));

    assertThat(session.serverVersion()).isEqualTo("25.1.4.7");
    assertThat(session.root()).isEqualTo("/local");
    assertThat(session.capabilities().has(Capability.VECTOR_INDEXES)).isFalse();
  }

  @Test
  void noLockIsTakenInsideATransaction() {
    Session session = sessions.get(sessions.open(Address.parse(server.address())));
    session.transactions().begin("a");

    assertThat(session.locks().acquire("inside", "ptah_migrate"))
        .isInstanceOf(LockAnswer.NotAcquired.class)
        .asString()
        .contains("open transaction");
    assertThat(session.transactions().finish("a", true).state())
        .isEqualTo(Transactions.State.COMMITTED);
    // This server has no coordination service, so the attempt ends at its first call.
    assertThat(session.locks().acquire("after", "ptah_migrate")).asString().contains("ptah_locks");
  }

  @Test
  void flagsAreReadWithTheBareTicket() {
    serve(
        200,
        """
        {"Version":2,"Databases":[{"Name":"/local","FeatureFlags":[{"Name":"EnableVectorIndex","Current":true}]}]}
        """);

    assertThat(sessions.get(openMonitored()).capabilities().has(Capability.VECTOR_INDEXES))
        .isTrue();
    assertThat(requests).containsExactly("/viewer/json/feature_flags?database=%2Flocal t1");
  }

  @ParameterizedTest
  @CsvSource({
    "400, needs DESCRIBE SCHEMA",
    "401, HTTP 401",
    "302, HTTP 302",
    "500, HTTP 500",
    "200, not a page of feature flags"
  })
  void unreadFlagsFailTheSessionAndFollowNoRedirect(int status, String cause) {
    serve(status, "canary");

    assertThatThrownBy(this::openMonitored)
        .hasMessageStartingWith("cannot read the feature flags: ")
        .hasMessageContaining(cause)
        .hasMessageNotContaining("canary");
    assertThat(requests).hasSize(1);
    assertThat(server.calls(QUERY + "CreateSession")).as("sessions left on the server").isEmpty();
  }

  @Test
  void oversizedPageIsRefused() {
    serve(200, " ".repeat((4 << 20) + 1));

    assertThatThrownBy(this::openMonitored).hasMessageContaining("larger than 4 MiB");
  }

  @Test
  void closingIsRepeatableAndFinal() {
    String id = sessions.open(Address.parse(server.address()));
    Session session = sessions.get(id);

    sessions.close(id);
    sessions.close(id);
    sessions.close("never opened");

    assertThatThrownBy(() -> sessions.get(id)).hasMessage("the session is closed");
    assertThatThrownBy(() -> sessions.get("never opened")).hasMessageContaining("never opened");
    assertThatThrownBy(session.guard()::check).hasMessageContaining("it is closed");
    assertThat(session.locks().acquire("late", "n")).isInstanceOf(LockAnswer.NotAcquired.class);
  }

  private String openMonitored() {
    int port = monitoring.getAddress().getPort();
    return sessions.open(
        Address.parse(server.address() + "&token=t1&monitoring=http://127.0.0.1:" + port));
  }

  private void serve(int status, String page) {
    monitoring.createContext(
        "/",
        exchange -> {
          try (exchange) {
            requests.add(
                exchange.getRequestURI()
                    + " "
                    + exchange.getRequestHeaders().getFirst("Authorization"));
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(page.getBytes(UTF_8));
          }
        });
  }
}
