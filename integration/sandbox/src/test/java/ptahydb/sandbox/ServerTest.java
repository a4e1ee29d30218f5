package ptahydb.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ptahydb.sandbox.Client.message;
import static ptahydb.sandbox.Client.outcome;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SUCCESS;

import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.stub.MetadataUtils;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.sandbox.core.Flag;
import ptahydb.sandbox.core.Release;
import tech.ydb.proto.auth.YdbAuth.LoginRequest;
import tech.ydb.proto.auth.YdbAuth.LoginResult;
import tech.ydb.proto.auth.v1.AuthServiceGrpc;
import tech.ydb.proto.discovery.DiscoveryProtos.WhoAmIRequest;
import tech.ydb.proto.discovery.DiscoveryProtos.WhoAmIResult;
import tech.ydb.proto.discovery.v1.DiscoveryServiceGrpc;
import tech.ydb.proto.query.YdbQuery;
import tech.ydb.proto.query.YdbQuery.AttachSessionRequest;
import tech.ydb.proto.query.YdbQuery.SessionState;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ServerTest {
  private static final JsonMapper JSON = new JsonMapper();

  @ParameterizedTest
  @CsvSource({
    "25.1.4.7, feature-flags-25.1.4.7.json",
    "26.2.1.14, feature-flags-26.2.1.14-tiering-on.json"
  })
  void flagDefaultsEqualThoseOfRecordedServers(String version, String recording)
      throws IOException {
    Map<String, Boolean> recorded =
        defaults(JSON.readTree(Client.shared("recorded/server/" + recording)));
    recorded.keySet().retainAll(Stream.of(Flag.values()).map(Flag::serverName).toList());

    try (var client = new Client(version, Map.of())) {
      assertThat(defaults(JSON.readTree(page(client.sandbox, "/local").getInputStream())))
          .isEqualTo(recorded);
    }
  }

  @Test
  void thePageShowsAFlagTheOperatorSet() throws IOException {
    try (var client = new Client(Client.NEWEST, Map.of("EnableResourcePools", true))) {
      assertThat(page(client.sandbox, "/local").getInputStream())
          .asString(UTF_8)
          .contains("{\"Name\":\"EnableResourcePools\",\"Current\":true,\"Default\":false}");
      assertThat(page(client.sandbox, "/other").getResponseCode()).isEqualTo(400);
    }
  }

  @Test
  void withUsersEveryCallNeedsALiveToken() throws IOException {
    var seconds = new AtomicLong();
    var options =
        new Sandbox.Options(
            0, Release.of(Client.NEWEST, Map.of()), Duration.ZERO, Map.of("ann", "right"));
    try (var sandbox =
        new Sandbox(options, () -> Instant.ofEpochSecond(seconds.get()), (_, _) -> {})) {
      ManagedChannel channel =
          Grpc.newChannelBuilderForAddress(
                  "127.0.0.1", sandbox.port(), InsecureChannelCredentials.create())
              .build();
      var auth = AuthServiceGrpc.newBlockingStub(channel);
      String token =
          Client.result(
                  auth.login(message(LoginRequest.class, "user: 'ann' password: 'right'"))
                      .getOperation(),
                  LoginResult.class)
              .getToken();

      assertThat(
              outcome(
                  auth.login(message(LoginRequest.class, "user: 'ann' password: 'wrong'"))
                      .getOperation()))
          .isEqualTo("UNAUTHORIZED Invalid password");
      assertThat(whoAmI(channel, token, "/local")).isEqualTo("ann");
      assertThatThrownBy(() -> whoAmI(channel, token, "/other"))
          .hasMessage("UNAUTHENTICATED: Unknown database");
      assertThatThrownBy(() -> whoAmI(channel, "", "/local"))
          .hasMessageStartingWith("UNAUTHENTICATED");
      assertThat(page(sandbox, "/local").getResponseCode()).isEqualTo(401);
      seconds.set(Duration.ofHours(12).toSeconds());
      assertThatThrownBy(() -> whoAmI(channel, token, "/local"))
          .hasMessageStartingWith("UNAUTHENTICATED");
      channel.shutdownNow();
    }
  }

  @Test
  void aDeletedSessionEndsItsStreamAndTakesNoQuery() {
    try (var client = new Client()) {
      Iterator<SessionState> attached =
          client.queries.attachSession(
              AttachSessionRequest.newBuilder().setSessionId(client.session).build());
      assertThat(attached.next().getStatus()).isEqualTo(SUCCESS);
      client.queries.deleteSession(
          YdbQuery.DeleteSessionRequest.newBuilder().setSessionId(client.session).build());

      assertThat(attached.hasNext()).isFalse();
      assertThat(client.attempt("SELECT 1")).startsWith("BAD_SESSION");
    }
  }

  @Test
  void theProcessAnnouncesItsAddressAndStopsWithItsInput() throws Exception {
    Process process = start("--port", "0", "--exit-with-stdin");
    String line = process.inputReader(UTF_8).readLine();
    process.getOutputStream().close();

    assertThat(line)
        .matches("sandbox ready: ydb://127.0.0.1:\\d+/local\\?monitoring=http://127.0.0.1:\\d+");
    assertThat(process.waitFor()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "--server-version=24.3, is on none of the release lines",
    "--flag=Frob=true, has no feature flag Frob"
  })
  void theProcessNamesABadOption(String option, String cause) throws Exception {
    Process process = start(option);

    assertThat(process.errorReader(UTF_8).lines()).singleElement().asString().contains(cause);
    assertThat(process.waitFor()).isEqualTo(2);
  }

  private static Process start(String... arguments) throws IOException {
    Stream<String> java =
        Stream.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName());
    return new ProcessBuilder(Stream.concat(java, Stream.of(arguments)).toList()).start();
  }

  private static String whoAmI(ManagedChannel channel, String token, String database) {
    var headers = new Metadata();
    headers.put(Metadata.Key.of("x-ydb-auth-ticket", Metadata.ASCII_STRING_MARSHALLER), token);
    headers.put(Metadata.Key.of("x-ydb-database", Metadata.ASCII_STRING_MARSHALLER), database);
    var discovery =
        DiscoveryServiceGrpc.newBlockingStub(channel)
            .withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers));
    return Client.result(
            discovery.whoAmI(WhoAmIRequest.getDefaultInstance()).getOperation(), WhoAmIResult.class)
        .getUser();
  }

  private static HttpURLConnection page(Sandbox sandbox, String database) throws IOException {
    return (HttpURLConnection)
        sandbox
            .monitoring()
            .resolve("/viewer/json/feature_flags?database=" + database)
            .toURL()
            .openConnection(Proxy.NO_PROXY);
  }

  private static Map<String, Boolean> defaults(JsonNode page) {
    Map<String, Boolean> defaults = new HashMap<>();
    page.at("/Databases/0/FeatureFlags")
        .forEach(
            flag -> defaults.put(flag.get("Name").asString(), flag.get("Default").asBoolean()));
    return defaults;
  }
}
