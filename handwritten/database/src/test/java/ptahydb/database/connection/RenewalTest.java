package ptahydb.database.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ptahydb.database.testing.ScriptedServer.COORDINATION;
import static ptahydb.database.testing.ScriptedServer.LOGIN;
import static ptahydb.database.testing.ScriptedServer.SCHEME;

import io.grpc.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import ptahydb.database.testing.Keys;
import ptahydb.database.testing.ManualClock;
import ptahydb.database.testing.MockIssuer;
import ptahydb.database.testing.ScriptedServer;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.auth.YdbAuth.LoginResult;

/** Every token here lasts 1,000 seconds. */
class RenewalTest {
  private static final String DESCRIBE = SCHEME + "DescribePath";
  private static final String DROP = COORDINATION + "DropNode";

  @TempDir Path directory;
  @AutoClose private final ScriptedServer server = new ScriptedServer();
  @AutoClose private final MockIssuer issuer = new MockIssuer();
  @AutoClose private final MockIssuer monitoring = new MockIssuer();
  private final ManualClock clock = new ManualClock();

  @BeforeEach
  void serve() {
    server.on(DESCRIBE, call -> call.answer(StatusCode.SCHEME_ERROR));
    server.on(DROP, call -> call.answer(StatusCode.SUCCESS));
    issue("first");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "YDB_SERVICE_ACCOUNT_KEY_CREDENTIALS",
        "YDB_METADATA_CREDENTIALS",
        "YDB_OAUTH2_KEY_FILE",
        "YDB_STATIC_CREDENTIALS_USER"
      })
  void eachKindOfTokenIsReplacedAtHalfItsLife(String method) throws IOException {
    String value =
        switch (method) {
          case "YDB_SERVICE_ACCOUNT_KEY_CREDENTIALS" -> Keys.serviceAccount("");
          case "YDB_OAUTH2_KEY_FILE" -> {
            String file = "{\"token-endpoint\": \"" + issuer.url() + "\"}";
            yield Files.writeString(directory.resolve("key"), file).toString();
          }
          default -> "1";
        };
    try (var connection = open(method, value)) {
      issue("second");
      pass(499);
      assertThat(presented(connection)).contains("first");
      pass(1);
      assertThat(presented(connection)).contains("second");
      issue("third");
      assertThat(presented(connection)).contains("second");

      pass(500);
      connection.monitoring().orElseThrow().featureFlags();
      assertThat(monitoring.requests.getLast().headers().getFirst("Authorization"))
          .contains("third")
          .isEqualTo(presented(connection));
    }
  }

  @Test
  void issuerThatIsDownStopsNothingUntilTheTokenExpires() {
    try (var connection = open("YDB_METADATA_CREDENTIALS", "1")) {
      issuer.answer(503, "");
      pass(995);
      assertThat(presented(connection)).isEqualTo("first");
      assertThat(presented(connection)).isEqualTo("first");
      assertThat(issuer.requests).as("one failed renewal, then a pause").hasSize(2);

      pass(5);
      assertThatThrownBy(() -> presented(connection)).hasMessageContaining("token has expired");
      assertThatThrownBy(() -> connection.dropNode("/local/n")).hasMessageContaining("not sent");
      assertThat(server.calls(DROP)).isEmpty();

      issue("second");
      assertThat(presented(connection)).isEqualTo("second");
    }
  }

  @Test
  void writeWithARejectedTokenIsNotSentAgainButTheNextCallHasANewOne() {
    try (var connection = open("YDB_METADATA_CREDENTIALS", "1")) {
      issue("second");
      server.on(DROP, call -> call.end(Status.UNAUTHENTICATED));

      assertThat(connection.dropNode("/local/n")).isNotInstanceOf(WriteOutcome.Applied.class);
      assertThat(presented(connection)).isEqualTo("second");
      assertThat(server.calls(DROP)).hasSize(1);
    }
  }

  private void issue(String token) {
    issuer.issue(token, 1000);
    byte[] claims = "{\"iat\": 7000, \"exp\": 8000}".getBytes(UTF_8);
    String jwt = "e30." + Base64.getUrlEncoder().encodeToString(claims) + "." + token;
    server.on(LOGIN, call -> call.succeed(LoginResult.newBuilder().setToken(jwt)));
  }

  private Connection open(String variable, String value) {
    String address = server.address() + "&use_env_credentials&monitoring=" + monitoring.url();
    return Connection.open(Address.parse(address), issuer.environment(variable, value), clock);
  }

  /** As in a suspended machine, whose monotonic clock stands still. */
  private void pass(int seconds) {
    clock.advance(Duration.ZERO, Duration.ofSeconds(seconds));
  }

  private String presented(Connection connection) {
    assertThat(connection.describePath("/local/x")).isEmpty();
    return server.calls(DESCRIBE).getLast().header("x-ydb-auth-ticket");
  }
}
