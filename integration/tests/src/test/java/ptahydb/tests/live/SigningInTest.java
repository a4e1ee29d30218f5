package ptahydb.tests.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.sandbox.Listeners;
import ptahydb.sandbox.Sandbox;
import ptahydb.sandbox.core.Release;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.wire.Execution.Outcome;
import tools.jackson.databind.json.JsonMapper;

/** The packaged provider against a sandbox under TLS, with one mock for every token service. */
class SigningInTest {
  private static final String FROM_ENVIRONMENT = "&use_env_credentials";
  private static final String CREATE = "CREATE TABLE t (id Int64, PRIMARY KEY (id));";
  private static final List<String> ASKED = new CopyOnWriteArrayList<>();

  @TempDir static Path directory;
  private static Authority authority;
  private static HttpServer issuer;
  private static RunningProvider withoutCredential;
  private static volatile Sandbox sandbox;

  @BeforeAll
  static void start() throws Exception {
    authority = new Authority(directory, "ours");
    var loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    issuer = authority.issue("127.0.0.1", 1).http(loopback);
    issuer.createContext("/", SigningInTest::issue);
    issuer.start();
    withoutCredential = provider();
  }

  @AfterEach
  void stopSandbox() {
    sandbox.close();
    ASKED.clear();
  }

  @AfterAll
  static void stop() {
    withoutCredential.close();
    issuer.stop(0);
  }

  @Test
  void serviceAccountKeyConnectsAndOutlivesItsToken() throws Exception {
    serve(authority.issue("127.0.0.1", 1));
    Path key =
        json(Map.of("id", "k", "service_account_id", "robot", "private_key", privateKey("RSA")));

    try (var provider = provider("YDB_SERVICE_ACCOUNT_KEY_FILE_CREDENTIALS=" + key);
        var session = new ProviderSession(provider, sandbox.url() + FROM_ENVIRONMENT)) {
      assertThat(session.execute(CREATE).getOutcome()).isEqualTo(Outcome.APPLIED);
      sandbox.accounts().revokeTokens();

      assertThat(session.execute("INSERT INTO t (id) VALUES (1);").getOutcome())
          .isNotEqualTo(Outcome.APPLIED);
      assertThat(session.execute("INSERT INTO t (id) VALUES (2);").getOutcome())
          .isEqualTo(Outcome.APPLIED);
      assertThat(sandbox.controls().applied().toString()).contains("(2)").doesNotContain("(1)");
      assertThat(ASKED).containsExactly("/iam", "/iam");
      assertThat(provider.exchanges().toString()).doesNotContain("canary", "PRIVATE KEY");
    }
  }

  @Test
  void exchangedTokenOpensTheDatabaseAndItsMonitoringPage() throws Exception {
    serve(authority.issue("127.0.0.1", 1));
    var proof = Map.of("type", "JWT", "alg", "ES384", "private-key", privateKey("EC"));
    Path file =
        json(Map.of("token-endpoint", issuerUrl("/exchange"), "subject-credentials", proof));

    try (var provider = provider("YDB_OAUTH2_KEY_FILE=" + file);
        var session = new ProviderSession(provider, sandbox.url() + FROM_ENVIRONMENT)) {
      assertThat(session.receipt().getCapabilitiesMap()).containsEntry("resource_pools", true);
      assertThat(ASKED).containsExactly("/exchange");
    }
  }

  @Test
  void withNoVariableEvenAServerThatTakesAnyoneIsRefused() throws Exception {
    sandbox = new Sandbox(options(Map.of(), new Listeners.Plain()));
    new ProviderSession(withoutCredential, sandbox.url()).close();

    assertRefused(sandbox.url() + FROM_ENVIRONMENT, "was given no credential");
    assertThat(ASKED).isEmpty();
  }

  @Test
  void serverChecksTheTokenInTheAddress() throws Exception {
    serve(authority.issue("127.0.0.1", 1));
    sandbox.accounts().accept("robot", "right");

    try (var session = new ProviderSession(withoutCredential, sandbox.url() + "&token=right")) {
      assertThat(session.execute(CREATE).getOutcome()).isEqualTo(Outcome.APPLIED);
    }
    assertRefused(sandbox.url() + "&token=canary", "does not accept the credential");
    assertRefused(sandbox.url(), "takes no anonymous connection");
  }

  @ParameterizedTest
  @CsvSource({
    "false, 127.0.0.1, 1, is not trusted",
    "true, 127.0.0.1, -1, has expired",
    "true, 127.0.0.2, 1, is not for this host"
  })
  void badCertificateIsNamed(boolean ours, String host, int daysLeft, String fault)
      throws Exception {
    serve((ours ? authority : new Authority(directory, "theirs")).issue(host, daysLeft));

    assertRefused(sandbox.url() + "&token=canary", "the server's certificate " + fault);
  }

  private static void assertRefused(String address, String cause) {
    assertThatThrownBy(() -> new ProviderSession(withoutCredential, address))
        .hasMessageContaining(cause)
        .hasMessageNotContaining("canary");
  }

  private static void serve(Listeners tls) throws IOException {
    sandbox = new Sandbox(options(Map.of("nobody", "unused"), tls));
  }

  private static Sandbox.Options options(Map<String, String> users, Listeners listeners) {
    var release = Release.of("26.2.1.14", Map.of("EnableResourcePools", true));
    return new Sandbox.Options(0, release, Duration.ZERO, users, listeners);
  }

  private static RunningProvider provider(String... variables) throws Exception {
    var always =
        Stream.of(
            "YDB_SSL_ROOT_CERTIFICATES_FILE=" + authority.root(),
            "PTAH_YDB_IAM_URL=" + issuerUrl("/iam"),
            "PTAH_YDB_METADATA_URL=" + issuerUrl("/metadata"));
    return new RunningProvider(Stream.concat(always, Stream.of(variables)).toArray(String[]::new));
  }

  private static String issuerUrl(String path) {
    return "https://127.0.0.1:" + issuer.getAddress().getPort() + path;
  }

  private static void issue(HttpExchange exchange) throws IOException {
    try (exchange) {
      ASKED.add(exchange.getRequestURI().getPath());
      String token = "canary" + ASKED.size();
      boolean exchanged = ASKED.getLast().equals("/exchange");
      sandbox.accounts().accept("robot", exchanged ? "Bearer " + token : token);
      String answer =
          exchanged
              ? "{\"access_token\": \"%s\", \"token_type\": \"Bearer\", \"expires_in\": 43200}"
              : "{\"iamToken\": \"%s\", \"expiresAt\": \""
                  + Instant.now().plusSeconds(40_000)
                  + "\"}";
      exchange.getRequestBody().readAllBytes();
      exchange.sendResponseHeaders(200, 0);
      exchange.getResponseBody().write(answer.formatted(token).getBytes(UTF_8));
    }
  }

  private static String privateKey(String algorithm) throws Exception {
    return Files.readString(authority.privateKey(Authority.newKeys(algorithm)));
  }

  private static Path json(Map<String, ?> members) throws IOException {
    Path file = Files.createTempFile(directory, "key", ".json");
    return Files.writeString(file, JsonMapper.shared().writeValueAsString(members));
  }
}
