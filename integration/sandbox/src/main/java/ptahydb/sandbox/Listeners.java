package ptahydb.sandbox;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.grpc.InsecureServerCredentials;
import io.grpc.TlsServerCredentials;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.util.AdvancedTlsX509KeyManager;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;

/** How the gRPC and monitoring ports are served: both in the clear, or both under TLS. */
public sealed interface Listeners {
  NettyServerBuilder grpc(InetSocketAddress address);

  HttpServer http(InetSocketAddress address) throws IOException;

  record Plain() implements Listeners {
    @Override
    public NettyServerBuilder grpc(InetSocketAddress address) {
      return NettyServerBuilder.forAddress(address, InsecureServerCredentials.create());
    }

    @Override
    public HttpServer http(InetSocketAddress address) throws IOException {
      return HttpServer.create(address, 0);
    }
  }

  record Tls(KeyManager keys, SSLContext context) implements Listeners {
    /** Reads PEM files: a chain of certificates, and its key in PKCS #8. */
    public static Tls of(Path chain, Path key) {
      try {
        var keys = new AdvancedTlsX509KeyManager();
        keys.updateIdentityCredentials(chain.toFile(), key.toFile());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(new KeyManager[] {keys}, null, null);
        return new Tls(keys, context);
      } catch (IOException | GeneralSecurityException error) {
        throw new IllegalArgumentException(
            "cannot read the certificate or its key: " + error.getMessage(), error);
      }
    }

    @Override
    public NettyServerBuilder grpc(InetSocketAddress address) {
      return NettyServerBuilder.forAddress(
          address, TlsServerCredentials.newBuilder().keyManager(keys).build());
    }

    @Override
    public HttpServer http(InetSocketAddress address) throws IOException {
      var server = HttpsServer.create(address, 0);
      server.setHttpsConfigurator(new HttpsConfigurator(context));
      return server;
    }
  }
}
