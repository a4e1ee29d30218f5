package ptahydb.database.connection;

import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.stub.MetadataUtils;
import io.netty.handler.ssl.SslContext;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import ptahydb.database.web.Trust;
import ptahydb.kernel.Refusal;
import tech.ydb.core.grpc.YdbHeaders;
import tech.ydb.core.impl.pool.ManagedChannelFactory;

/** Makes the gRPC channels of one connection. The SDK's factory would trust its own authorities. */
final class Channels implements ManagedChannelFactory {
  static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
  private static final Duration KEEP_ALIVE = Duration.ofSeconds(10);
  private static final int MAX_REPLY_BYTES = 64 << 20;

  private final String database;
  private final Optional<SslContext> tls;

  Channels(Address address, Map<String, String> environment) {
    database = address.database();
    tls = address.secure() ? Optional.of(tls(environment)) : Optional.empty();
  }

  private static SslContext tls(Map<String, String> environment) {
    try {
      return GrpcSslContexts.forClient().trustManager(Trust.load(environment)).build();
    } catch (SSLException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Docker Compose puts underscores in host names, which gRPC and the SDK refuse: they get the IP
   * address. Not under TLS, where the certificate would be checked against what DNS said.
   */
  String dialable(String host) {
    if (!host.contains("_")) {
      return host;
    }
    if (tls.isPresent()) {
      throw Refusal.invalid(
          "a certificate cannot be checked for a host name with an underscore; give the host another name");
    }
    try {
      return InetAddress.getByName(host).getHostAddress();
    } catch (UnknownHostException _) {
      throw unresolved();
    }
  }

  static Refusal unresolved() {
    return Refusal.unavailable("the address's host name does not resolve");
  }

  @Override
  public ManagedChannel newManagedChannel(String host, int port, @Nullable String authority) {
    var headers = new Metadata();
    headers.put(YdbHeaders.DATABASE, database);
    headers.put(YdbHeaders.APPLICATION_NAME, "ptah");
    var channel =
        NettyChannelBuilder.forAddress(dialable(host), port)
            // gRPC would otherwise send a write again after some transport failures.
            .disableRetry()
            // A write has no deadline, so only pings notice that its server is gone.
            .keepAliveTime(KEEP_ALIVE.toSeconds(), TimeUnit.SECONDS)
            .maxInboundMessageSize(MAX_REPLY_BYTES)
            .intercept(MetadataUtils.newAttachHeadersInterceptor(headers));
    tls.ifPresentOrElse(channel::sslContext, channel::usePlaintext);
    if (authority != null) {
      channel.overrideAuthority(authority);
    }
    return channel.build();
  }

  @Override
  public long getConnectTimeoutMs() {
    return CONNECT_TIMEOUT.toMillis();
  }
}
