package ptahydb.tests.executable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.grpc.ChannelCredentials;
import io.grpc.InsecureChannelCredentials;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.tests.executable.Launcher.Started;
import ptahydb.tests.harness.Outcome;
import ptahydb.tests.harness.Project;
import ptahydb.wire.plugin.Empty;
import ptahydb.wire.plugin.GRPCControllerGrpc;
import ptahydb.wire.plugin.GRPCStdioGrpc;
import ptahydb.wire.plugin.HealthCheckRequest;
import ptahydb.wire.plugin.HealthGrpc;
import ptahydb.workbench.launch.ClientCertificate;

/** The packaged executable between a host's launch and its exit. */
class BootstrapTest {
  private static final Path EXECUTABLE = Project.executable();

  @RegisterExtension final Launcher launcher = new Launcher();

  @ParameterizedTest(name = "{0}={1}")
  @CsvSource({
    "PTAH_PROVIDER_BOOTSTRAP, ptah-provider-experimental-2",
    "PLUGIN_PROTOCOL_VERSIONS, '2,11'",
    "PLUGIN_CLIENT_CERT, ''",
    "PLUGIN_CLIENT_CERT, not a certificate",
    "PTAH_PROVIDER_PARENT_PID, ''",
    "PTAH_PROVIDER_PARENT_PID, 1",
    "PTAH_PROVIDER_PARENT_PID, 99999999"
  })
  void aWrongLaunchIsRefusedByTheNameOfItsVariable(String variable, String value) {
    ProcessBuilder command = Launcher.asHost(EXECUTABLE);
    command.environment().put(variable, value);

    Outcome outcome = Outcome.of(command);

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).hasLineCount(1).contains("refused to start", variable);
  }

  @Test
  void onlyTheHostIsServed() throws Exception {
    Started provider = launcher.start(Launcher.asHost(EXECUTABLE));
    List<ChannelCredentials> strangers =
        List.of(
            InsecureChannelCredentials.create(),
            Launcher.trusting(provider).build(),
            Launcher.presenting(ClientCertificate.generate(), provider));

    for (ChannelCredentials stranger : strangers) {
      assertFails(
          Status.Code.UNAVAILABLE, () -> Launcher.health(launcher.connect(provider, stranger)));
    }
    launcher.assertServes(provider);
  }

  @Test
  void aMessageMayFill64MebibytesAndNoMore() throws Exception {
    var health =
        HealthGrpc.newBlockingStub(launcher.connect(launcher.start(Launcher.asHost(EXECUTABLE))));
    int tagAndLength = 5;
    String name = "x".repeat((64 << 20) - tagAndLength);

    // No service has that name, which the provider knows only once it has read all of it.
    assertFails(
        Status.Code.NOT_FOUND,
        () -> health.check(HealthCheckRequest.newBuilder().setService(name).build()));
    assertFails(
        Status.Code.RESOURCE_EXHAUSTED,
        () -> health.check(HealthCheckRequest.newBuilder().setService(name + "x").build()));
  }

  @Test
  void shutdownIsAnsweredAndEndsTheProcessDespiteAnOpenStream() throws Exception {
    Started provider = launcher.start(Launcher.asHost(EXECUTABLE));
    var channel = launcher.connect(provider);
    var _ =
        GRPCStdioGrpc.newBlockingStub(channel)
            .streamStdio(com.google.protobuf.Empty.getDefaultInstance());

    Empty reply = GRPCControllerGrpc.newBlockingStub(channel).shutdown(Empty.getDefaultInstance());

    assertThat(reply).isEqualTo(Empty.getDefaultInstance());
    assertThat(provider.process().waitFor()).isZero();
    assertThat(provider.process().getInputStream()).isEmpty();
  }

  @Test
  void ctrlCLeavesItServing() throws Exception {
    Started provider = launcher.start(Launcher.asHost(EXECUTABLE));
    String pid = Long.toString(provider.process().pid());

    assertThat(Outcome.of(new ProcessBuilder("sh", "-c", "kill -INT " + pid)).status()).isZero();

    launcher.assertServes(provider);
    provider.process().destroy();
    int endedByTheLaterSigterm = 128 + 15;
    assertThat(provider.process().waitFor()).isEqualTo(endedByTheLaterSigterm);
  }

  @Test
  void itEndsWhenItsHostDies() throws Exception {
    String host = "PTAH_PROVIDER_PARENT_PID=$$ \"$0\" & wait";
    Started shell =
        launcher.start(Launcher.asHost(Path.of("/bin/sh"), "-c", host, EXECUTABLE.toString()));
    ProcessHandle provider = shell.process().children().findFirst().orElseThrow();
    try (var connection = new Socket()) {
      connection.connect(shell.handshake().address());
      launcher.assertServes(shell);

      shell.process().destroyForcibly();

      // An orphan that nothing reaps still looks alive, so its end is seen by its connection's.
      connection.setSoTimeout(30_000);
      connection.getInputStream().readAllBytes();
      assertFails(Status.Code.UNAVAILABLE, () -> launcher.assertServes(shell));
    } finally {
      provider.destroyForcibly();
    }
  }

  private static void assertFails(Status.Code code, ThrowingCallable call) {
    assertThatExceptionOfType(StatusRuntimeException.class)
        .isThrownBy(call)
        .returns(code, failure -> failure.getStatus().getCode());
  }
}
