package ptahydb.database.connection;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import ptahydb.database.web.Trust;
import ptahydb.kernel.Refusal;

/** The layers under a connection, each tried alone, so that a diagnosis can say which one fails. */
public record Probe(Address address) {
  private static final int TIMEOUT_MILLIS = (int) Channels.CONNECT_TIMEOUT.toMillis();

  /** What a handshake agreed, and when the server's certificate ends. */
  public record Tls(String protocol, Instant expiry) {}

  /** The IP address at which the port took a connection. */
  public InetAddress reach() {
    try (Socket socket = connect()) {
      return socket.getInetAddress();
    } catch (UnknownHostException _) {
      throw Channels.unresolved();
    } catch (SocketTimeoutException _) {
      throw Refusal.unavailable("nothing answered in time at the address's host and port");
    } catch (IOException _) {
      throw Refusal.unavailable("nothing takes a connection at the address's host and port");
    }
  }

  /** Checks the certificate as a connection does. */
  public Tls handshake(Map<String, String> environment) {
    try (Socket plain = connect()) {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, Trust.load(environment).getTrustManagers(), null);
      try (var socket =
          (SSLSocket)
              context
                  .getSocketFactory()
                  .createSocket(plain, address.host(), address.port(), true)) {
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        parameters.setApplicationProtocols(new String[] {"h2"});
        socket.setSSLParameters(parameters);
        socket.startHandshake();
        var certificate = (X509Certificate) socket.getSession().getPeerCertificates()[0];
        return new Tls(socket.getSession().getProtocol(), certificate.getNotAfter().toInstant());
      }
    } catch (IOException | GeneralSecurityException failure) {
      throw FirstContact.tlsFault(failure);
    }
  }

  /** A name may have several addresses, of which a connection takes the first that answers. */
  private Socket connect() throws IOException {
    IOException last = new UnknownHostException();
    for (InetAddress candidate : InetAddress.getAllByName(address.host())) {
      var socket = new Socket();
      try {
        socket.connect(new InetSocketAddress(candidate, address.port()), TIMEOUT_MILLIS);
        socket.setSoTimeout(TIMEOUT_MILLIS);
        return socket;
      } catch (IOException failure) {
        socket.close();
        last = failure;
      }
    }
    throw last;
  }
}
