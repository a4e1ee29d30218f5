package ptahydb.database.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ptahydb.database.testing.ScriptedServer.LIST_ENDPOINTS;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.grpc.TlsServerCredentials;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ptahydb.database.testing.ImpatientClock;
import ptahydb.database.testing.Keys;
import ptahydb.database.testing.ScriptedServer;

class TlsTest {
  private static final String STORE_PASSWORD = "for-this-test";
  private static final String KEY = "YDB_SERVICE_ACCOUNT_KEY_CREDENTIALS";

  @TempDir static Path directory;
  private static KeyManager[] keys;
  private static Map<String, String> trusting;

  @AutoClose
  private final ScriptedServer server =
      new ScriptedServer(TlsServerCredentials.newBuilder().keyManager(keys).build());

  @BeforeAll
  static void makeCertificateFor127001() throws Exception {
    Path store = directory.resolve("server.p12");
    List<String> keytool = new ArrayList<>();
    keytool.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    keytool.addAll(
        List.of(
            "-genkeypair -alias s -keyalg EC -dname CN=test -ext san=ip:127.0.0.1".split(" ", -1)));
    keytool.addAll(List.of("-keystore", store.toString(), "-storepass", STORE_PASSWORD));
    assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();

    KeyStore loaded = KeyStore.getInstance(store.toFile(), STORE_PASSWORD.toCharArray());
    var factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    factory.init(loaded, STORE_PASSWORD.toCharArray());
    keys = factory.getKeyManagers();
    String der = Base64.getMimeEncoder().encodeToString(loaded.getCertificate("s").getEncoded());
    Path pem = directory.resolve("authority.pem");
    Files.writeString(pem, "-----BEGIN CERTIFICATE-----\n" + der + "\n-----END CERTIFICATE-----\n");
    trusting = Map.of("SSL_CERT_FILE", pem.toString());
  }

  @Test
  void privateAuthorityCoversDiscoveredNodesAndTheMonitoringEndpoint() throws Exception {
    var https = https(exchange -> exchange.getRequestHeaders().getFirst("Authorization"));
    server.reportVersion("26.2.1.14");
    String query = "?token=t1&monitoring=https://127.0.0.1:" + https.getAddress().getPort();
    try (var connection = open("ydbs://127.0.0.1:" + server.port() + "/local" + query, trusting)) {
      assertThat(connection.serverVersion()).isEqualTo("26.2.1.14");
      assertThat(connection.monitoring().orElseThrow().featureFlags())
          .asString(UTF_8)
          .isEqualTo("t1");
    } finally {
      https.stop(0);
    }
  }

  @Test
  void keyThatNamesItsIamHostIsSentThereOnlyIfThatIsTrusted() throws Exception {
    var https =
        https(exchange ->
            "{\"iamToken\": \"%s\", \"expiresAt\": \"1970-01-02T00:00:00Z\"}"
                .formatted(exchange.getRequestURI()));
    String address = "ydbs://127.0.0.1:" + server.port() + "/local?use_env_credentials";
    var environment = new HashMap<>(trusting);
    int port = https.getAddress().getPort();
    try {
      environment.put(KEY, Keys.serviceAccount("127.0.0.1:" + port));
      open(address, environment).close();
      assertThat(server.calls(LIST_ENDPOINTS).getFirst().header("x-ydb-auth-ticket"))
          .isEqualTo("/iam/v1/tokens");

      environment.put(KEY, Keys.serviceAccount("localhost:" + port));
      assertThatThrownBy(() -> open(address, environment))
          .hasMessageContaining("the certificate of the IAM service is not for this host");
    } finally {
      https.stop(0);
    }
  }

  @Test
  void certificateOfAnUnknownAuthorityIsRefused() {
    // A machine with no roots at all refuses too, and names the same way out.
    assertThatThrownBy(() -> open("ydbs://127.0.0.1:" + server.port() + "/local", Map.of()))
        .hasMessageMatching(".*(certificate is not trusted|no root certificates).*YDB_SSL_ROOT.*");
  }

  @Test
  void certificateForAnotherHostIsRefused() {
    assertThatThrownBy(() -> open("ydbs://localhost:" + server.port() + "/local", trusting))
        .hasMessageContaining("not for this host");
  }

  @Test
  void hostNameWithAnUnderscoreIsNotTradedForItsIpAddress() {
    assertThatThrownBy(() -> open("ydbs://shop_ydb_1:" + server.port() + "/local", trusting))
        .hasMessageContaining("host name with an underscore");
  }

  @Test
  void unreadableAuthorityFileIsNeverReplacedByOtherRoots() {
    var missing = Map.of("SSL_CERT_FILE", directory.resolve("missing.pem").toString());

    assertThatThrownBy(() -> open("ydbs://127.0.0.1:" + server.port() + "/local", missing))
        .hasMessageContaining("SSL_CERT_FILE must name a readable PEM file");
  }

  @Test
  void wrongSchemeForThePortIsPointedOut() {
    try (var plain = new ScriptedServer()) {
      assertThatThrownBy(() -> open("ydbs://127.0.0.1:" + plain.port() + "/local", trusting))
          .hasMessageContaining("a port without TLS takes ydb://");
    }
    assertThatThrownBy(() -> open(server.address(), Map.of()))
        .hasMessageContaining("a port with TLS takes ydbs://");
  }

  @Test
  void credentialUnderTlsIsNotSentToPlainMonitoring() {
    String origin = "127.0.0.1:" + server.port();

    assertThatThrownBy(() ->
            open("ydbs://" + origin + "/local?token=t1&monitoring=http://" + origin, trusting))
        .hasMessageContaining("must be an https:// address");
    assertThat(server.calls(LIST_ENDPOINTS)).isEmpty();
  }

  private static HttpsServer https(Function<HttpExchange, String> page) throws Exception {
    var https = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys, null, null);
    https.setHttpsConfigurator(new HttpsConfigurator(tls));
    https.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(page.apply(exchange).getBytes(UTF_8));
          }
        });
    https.start();
    return https;
  }

  private static Connection open(String address, Map<String, String> environment) {
    return Connection.open(Address.parse(address), environment, new ImpatientClock());
  }
}
