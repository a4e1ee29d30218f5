package ptahydb.tests.migrations;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ptahydb.sandbox.fault.Fault;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.wire.ExecuteRequest;
import ptahydb.wire.Execution;
import ptahydb.wire.ExecutionInput;
import ptahydb.wire.Unit;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.migrate.Storage;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.auth.YdbAuth.LoginRequest;
import tech.ydb.proto.auth.YdbAuth.LoginResult;
import tech.ydb.proto.auth.v1.AuthServiceGrpc;

/** A password, a token and a secret value go in, and must come out nowhere. */
class CanaryTest {
  private static final String PASSWORD = "canary-password";
  private static final String WRONG = "canary-mistyped";
  private static final String SECRET = "canary-secret";

  @TempDir Path folder;
  @AutoClose private final Bench bench = new Bench(Map.of("deploy", PASSWORD));

  @Test
  void noneIsInAReplyALogAFileOrAnArgument() throws IOException {
    String token = logIn();
    String url = bench.sandbox.url();
    String withPassword = url.replace("ydb://", "ydb://deploy:" + PASSWORD + "@");
    Path log = folder.resolve("provider.log");
    List<String> seen = new ArrayList<>();
    try (var provider =
        new RunningProvider(
            "PTAH_YDB_LOG=" + log,
            "TMPDIR=" + folder,
            "JAVA_TOOL_OPTIONS=-Djava.io.tmpdir=" + folder)) {
      for (String refused :
          List.of(
              withPassword.replace(PASSWORD, WRONG),
              withPassword.replace("/local", "/absent"),
              withPassword + "&token=" + token,
              withPassword + "&go_balancer=" + SECRET,
              withPassword.replace("@", "%@"),
              url + "&token=" + WRONG)) {
        assertThatThrownBy(() -> DatabaseSession.open(provider.host(), refused))
            .isInstanceOf(Failure.class);
      }
      for (String address : List.of(withPassword, url + "&token=" + token)) {
        try (var session = DatabaseSession.open(provider.host(), address)) {
          failWithTheSecret(session, token);
          seen.add(provider.handle().info().commandLine().orElseThrow());
          seen.addAll(contents(folder));
        }
      }
      for (RunningProvider.Exchange exchange : provider.exchanges()) {
        seen.add(exchange.ending());
        exchange.reply().ifPresent(reply -> seen.add(reply.toByteString().toString(ISO_8859_1)));
      }
    }
    seen.addAll(contents(folder));

    assertThat(log).exists();
    assertThat(bench.sent(SECRET)).as("statements that took the secret to the server").isPositive();
    assertThat(seen).allSatisfy(text -> assertThat(text).doesNotContain("canary", token));
  }

  /** YDB quotes what it refuses, so the sandbox here quotes all that it knows. */
  private void failWithTheSecret(DatabaseSession session, String token) {
    var storage = new Storage(session, "", "schema_migrations");
    storage.log().prepare();
    storage.log().read();
    assertRefused(session, "SELECT 1 '" + SECRET + "' '" + SECRET + "'");
    for (StatusCode status : List.of(StatusCode.GENERIC_ERROR, StatusCode.UNDETERMINED)) {
      var quoting =
          new ptahydb.sandbox.core.Failure(status, String.join(" ", SECRET, PASSWORD, token));
      bench.interfere(_ -> new Fault.Refuse(quoting));
      assertRefused(session, "UPSERT INTO t (id, value) VALUES (1, '" + SECRET + "')");
      assertThatThrownBy(storage.history()::read).hasMessageContaining("ReadHistory failed");
      assertThatThrownBy(storage.tags()::prepare).isInstanceOf(Failure.class);
    }
    bench.heal();

    var input =
        ExecutionInput.newBuilder().setSource(ExecutionInput.Source.ENVIRONMENT).setName("KEY");
    ExecuteRequest.Builder unexpected = session.request(units("SELECT 1"), List.of());
    unexpected.addExpectedInputs(input);
    unexpected.addInputBindingsBuilder().setInput(input).setValue(ByteString.copyFromUtf8(SECRET));
    assertThat(session.send(unexpected.build()).getOutcome())
        .isNotEqualTo(Execution.Outcome.APPLIED);
  }

  private static void assertRefused(DatabaseSession session, String query) {
    assertThatThrownBy(() -> session.execute(units(query), List.of()))
        .hasMessageContaining("provider execution");
  }

  private static List<Unit> units(String query) {
    return List.of(Unit.newBuilder().setChangeId("0").setSql(query).build());
  }

  private String logIn() throws InvalidProtocolBufferException {
    ManagedChannel channel =
        Grpc.newChannelBuilderForAddress(
                "127.0.0.1", bench.sandbox.port(), InsecureChannelCredentials.create())
            .build();
    try {
      return AuthServiceGrpc.newBlockingStub(channel)
          .login(LoginRequest.newBuilder().setUser("deploy").setPassword(PASSWORD).build())
          .getOperation()
          .getResult()
          .unpack(LoginResult.class)
          .getToken();
    } finally {
      channel.shutdownNow();
    }
  }

  private static List<String> contents(Path directory) throws IOException {
    List<String> texts = new ArrayList<>();
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        texts.add(Files.readString(file, ISO_8859_1));
      }
    }
    return texts;
  }
}
