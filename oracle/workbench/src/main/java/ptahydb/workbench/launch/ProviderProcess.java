package ptahydb.workbench.launch;

import com.google.protobuf.ByteString;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.TlsChannelCredentials;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import ptahydb.wire.plugin.Empty;
import ptahydb.wire.plugin.GRPCBrokerGrpc;
import ptahydb.wire.plugin.GRPCControllerGrpc;
import ptahydb.wire.plugin.GRPCStdioGrpc;
import ptahydb.workbench.Failure;
import ptahydb.workbench.launch.Manifest.Installation;

/**
 * A provider started the way go-plugin starts one, and the mutually authenticated channel to it.
 */
public final class ProviderProcess implements AutoCloseable {

  /** From the launch to the end of Describe. */
  public static final Duration STARTUP_LIMIT = Duration.ofSeconds(10);

  public static final int LARGE_MESSAGE_BYTES = 64 << 20;

  // Ptah waits for Shutdown for ever; a stand-in that hung would explain nothing.
  private static final Duration SHUTDOWN_LIMIT = Duration.ofSeconds(10);

  private final ChildProcess child;
  private final ManagedChannel channel;
  private final long launchedNanos;

  private ProviderProcess(ChildProcess child, ManagedChannel channel, long launchedNanos) {
    this.child = child;
    this.channel = channel;
    this.launchedNanos = launchedNanos;
  }

  public static ProviderProcess start(Installation installation) {
    verifyChecksum(installation);
    ClientCertificate identity = ClientCertificate.generate();
    long launchedNanos = System.nanoTime();
    ChildProcess child = new ChildProcess("the provider", command(installation, identity));
    try {
      ManagedChannel channel =
          connect(Handshake.parse(child.awaitAnnouncement(STARTUP_LIMIT)), identity);
      GRPCBrokerGrpc.newStub(channel).startStream(new Unread<>());
      GRPCStdioGrpc.newStub(channel)
          .streamStdio(com.google.protobuf.Empty.getDefaultInstance(), new Unread<>());
      return new ProviderProcess(child, channel, launchedNanos);
    } catch (RuntimeException e) {
      child.kill();
      throw e;
    }
  }

  public ManagedChannel channel() {
    return channel;
  }

  public ProcessHandle handle() {
    return child.handle();
  }

  public Duration startupTimeLeft() {
    return STARTUP_LIMIT.minusNanos(System.nanoTime() - launchedNanos);
  }

  @Override
  public void close() {
    try {
      Empty _ =
          GRPCControllerGrpc.newBlockingStub(channel)
              .withDeadlineAfter(SHUTDOWN_LIMIT)
              .shutdown(Empty.getDefaultInstance());
    } catch (StatusRuntimeException e) {
      // A server may stop before its answer leaves, so only silence is a fault.
      if (e.getStatus().getCode() == Status.Code.DEADLINE_EXCEEDED) {
        throw new Failure(e, "the provider did not answer Shutdown, which would hang Ptah");
      }
    } finally {
      channel.shutdownNow();
      child.stop();
    }
  }

  private static void verifyChecksum(Installation installation) {
    try (InputStream bytes = Files.newInputStream(installation.executable())) {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      new DigestInputStream(bytes, digest).transferTo(OutputStream.nullOutputStream());
      if (!HexFormat.of().formatHex(digest.digest()).equalsIgnoreCase(installation.sha256())) {
        throw new Failure(
            "%s does not have the checksum its manifest states", installation.executable());
      }
    } catch (IOException | NoSuchAlgorithmException e) {
      throw new Failure(e, "cannot read the provider's executable %s", installation.executable());
    }
  }

  private static ProcessBuilder command(Installation installation, ClientCertificate identity) {
    ProcessBuilder command = new ProcessBuilder(installation.executable().toString());
    Map<String, String> environment = command.environment();
    environment.clear();
    for (String entry : installation.environment()) {
      int equals = entry.indexOf('=');
      environment.put(entry.substring(0, equals), entry.substring(equals + 1));
    }
    environment.putAll(
        Map.of(
            "PTAH_PROVIDER_BOOTSTRAP", "ptah-provider-experimental-1",
            "PTAH_PROVIDER_PARENT_PID", Long.toString(ProcessHandle.current().pid()),
            "PLUGIN_CLIENT_CERT", identity.certificate(),
            "PLUGIN_PROTOCOL_VERSIONS", "1",
            "PLUGIN_MIN_PORT", "10000",
            "PLUGIN_MAX_PORT", "25000"));
    return command;
  }

  private static ManagedChannel connect(Handshake handshake, ClientCertificate identity) {
    try {
      return NettyChannelBuilder.forAddress(
              handshake.address(),
              TlsChannelCredentials.newBuilder()
                  .keyManager(
                      ByteString.copyFromUtf8(identity.certificate()).newInput(),
                      ByteString.copyFromUtf8(identity.privateKey()).newInput())
                  .trustManager(handshake.certificate().newInput())
                  .build())
          .overrideAuthority(ClientCertificate.HOST_NAME)
          .disableRetry()
          .maxInboundMessageSize(LARGE_MESSAGE_BYTES)
          .build();
    } catch (IOException | IllegalArgumentException e) {
      throw new Failure(e, "the provider's handshake holds no usable certificate");
    }
  }

  /** go-plugin opens its two control streams at connect and needs nothing from them. */
  private static final class Unread<T> implements StreamObserver<T> {
    @Override
    public void onNext(T message) {}

    @Override
    public void onError(Throwable error) {}

    @Override
    public void onCompleted() {}
  }
}
