package ptahydb.tests.executable;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.grpc.ChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.TlsChannelCredentials;
import io.grpc.netty.NettyChannelBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import ptahydb.wire.plugin.HealthCheckRequest;
import ptahydb.wire.plugin.HealthCheckResponse.ServingStatus;
import ptahydb.wire.plugin.HealthGrpc;
import ptahydb.workbench.launch.ClientCertificate;
import ptahydb.workbench.launch.Handshake;

/** Starts an executable as a host does, leaving each step open to a test that gets it wrong. */
final class Launcher implements AfterEachCallback {
  private static final ClientCertificate HOST = ClientCertificate.generate();

  private final List<Process> processes = new ArrayList<>();
  private final List<ManagedChannel> channels = new ArrayList<>();

  record Started(Process process, Handshake handshake) {}

  /** The command with nothing in its environment. */
  static ProcessBuilder bare(Path executable, String... arguments) {
    var command = new ProcessBuilder(arguments);
    command.command().addFirst(executable.toString());
    command.environment().clear();
    return command;
  }

  /** The command with the environment of a correct launch. */
  static ProcessBuilder asHost(Path executable, String... arguments) {
    ProcessBuilder command = bare(executable, arguments);
    command
        .environment()
        .putAll(
            Map.of(
                "PTAH_PROVIDER_BOOTSTRAP",
                "ptah-provider-experimental-1",
                "PTAH_PROVIDER_PARENT_PID",
                Long.toString(ProcessHandle.current().pid()),
                "PLUGIN_CLIENT_CERT",
                HOST.certificate(),
                "PLUGIN_PROTOCOL_VERSIONS",
                "1"));
    return command;
  }

  Process spawn(ProcessBuilder command) throws IOException {
    processes.add(command.redirectErrorStream(true).start());
    return processes.getLast();
  }

  /** Standard error is mixed in, so a warning before the handshake fails too. */
  static Started awaitHandshake(Process process) throws IOException {
    String line = process.inputReader(UTF_8).readLine();
    assertThat(line).startsWith("1|");
    return new Started(process, Handshake.parse(line));
  }

  Started start(ProcessBuilder command) throws IOException {
    return awaitHandshake(spawn(command));
  }

  ManagedChannel connect(Started provider) throws IOException {
    return connect(provider, presenting(HOST, provider));
  }

  ManagedChannel connect(Started provider, ChannelCredentials credentials) {
    channels.add(
        NettyChannelBuilder.forAddress(provider.handshake().address(), credentials)
            .overrideAuthority("localhost")
            .maxInboundMessageSize(Integer.MAX_VALUE)
            .build());
    return channels.getLast();
  }

  static TlsChannelCredentials.Builder trusting(Started provider) throws IOException {
    return TlsChannelCredentials.newBuilder()
        .trustManager(provider.handshake().certificate().newInput());
  }

  static ChannelCredentials presenting(ClientCertificate client, Started provider)
      throws IOException {
    return trusting(provider)
        .keyManager(stream(client.certificate()), stream(client.privateKey()))
        .build();
  }

  static ServingStatus health(ManagedChannel channel) {
    return HealthGrpc.newBlockingStub(channel)
        .check(HealthCheckRequest.newBuilder().setService("plugin").build())
        .getStatus();
  }

  void assertServes(Started provider) throws IOException {
    assertThat(health(connect(provider))).isEqualTo(ServingStatus.SERVING);
  }

  @Override
  public void afterEach(ExtensionContext test) throws InterruptedException {
    channels.forEach(ManagedChannel::shutdownNow);
    for (Process process : processes) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().waitFor();
    }
  }

  private static InputStream stream(String text) {
    return ByteString.copyFromUtf8(text).newInput();
  }
}
