package ptahydb.plugin.bootstrap;

import io.grpc.HandlerRegistry;
import io.grpc.Server;
import io.grpc.ServerMethodDefinition;
import io.grpc.ServerServiceDefinition;
import io.grpc.netty.NettyServerBuilder;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.cert.Certificate;
import java.util.Base64;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The gRPC endpoint on loopback that only the host can use. Each call has a virtual thread. */
final class Listener implements AutoCloseable {
  private static final int MAX_MESSAGE_BYTES = 64 << 20;
  private static final String LOOPBACK = "127.0.0.1";

  private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
  private final Server server;
  private final String certificate;

  /**
   * Starts listening.
   *
   * @param contract asked for at each call, so it may still be under construction
   */
  Listener(MutualTls tls, Supplier<ServerServiceDefinition> contract, Runnable shutDown)
      throws IOException, GeneralSecurityException {
    Certificate ours = tls.certificate();
    certificate = Base64.getEncoder().withoutPadding().encodeToString(ours.getEncoded());
    var builder =
        NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.ofLiteral(LOOPBACK), 0))
            .channelType(NioServerSocketChannel.class)
            .bossEventLoopGroup(loop)
            .workerEventLoopGroup(loop)
            .sslContext(tls.context())
            .executor(Executors.newVirtualThreadPerTaskExecutor())
            .maxInboundMessageSize(MAX_MESSAGE_BYTES)
            .intercept(new InterruptOnCancel())
            .fallbackHandlerRegistry(
                new HandlerRegistry() {
                  @Override
                  public @Nullable ServerMethodDefinition<?, ?> lookupMethod(
                      String method, @Nullable String authority) {
                    return contract.get().getMethod(method);
                  }
                });
    ControlServices.create(shutDown).forEach(builder::addService);
    server = builder.build().start();
  }

  /** The line that tells go-plugin where to connect and whom to trust. */
  String handshake() {
    String coreVersion = "1";
    String address = LOOPBACK + ":" + server.getPort();
    return String.join(
        "|", coreVersion, Launch.PROTOCOL_VERSION, "tcp", address, "grpc", certificate);
  }

  /** Cancels the calls in flight, among them the two streams the host never ends. */
  @Override
  public void close() {
    server.shutdownNow();
    // The JVM's exit would wait for a thread that is still blocked in the selector.
    loop.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
  }
}
