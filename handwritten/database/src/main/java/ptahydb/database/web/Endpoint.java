package ptahydb.database.web;

import static ptahydb.kernel.Reason.number;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;

/**
 * An HTTP service that is sent a credential or answers with one. No reason repeats its address or
 * its answer.
 *
 * @param title what a reason calls it, such as {@code the monitoring endpoint}
 * @param advice what a status other than 200 tells the operator, if anything
 */
public record Endpoint(
    Reason title, IntFunction<Optional<Reason>> advice, Map<String, String> environment) {
  private static final int MAX_PAGE_BYTES = 4 << 20;
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
  private static final Duration READ_TIMEOUT = Duration.ofSeconds(20);

  public byte[] get(URI address, Map<String, String> headers) {
    return exchange(address, headers, Optional.empty());
  }

  public byte[] post(URI address, String contentType, byte[] body) {
    return exchange(address, Map.of("Content-Type", contentType), Optional.of(body));
  }

  private byte[] exchange(URI address, Map<String, String> headers, Optional<byte[]> body) {
    try {
      HttpURLConnection http = open(address);
      try {
        headers.forEach(http::setRequestProperty);
        if (body.isPresent()) {
          http.setDoOutput(true);
          try (OutputStream request = http.getOutputStream()) {
            request.write(body.get());
          }
        }
        return page(http);
      } finally {
        http.disconnect();
      }
    } catch (SSLException | GeneralSecurityException failure) {
      throw Trust.certificateFault(failure)
          .map(fault -> Refusal.precondition("the certificate of %s %s", title, fault))
          .orElseGet(() -> Refusal.unavailable("the TLS handshake with %s failed", title));
    } catch (IOException _) {
      throw Refusal.unavailable("%s cannot be reached or did not answer", title);
    }
  }

  private HttpURLConnection open(URI address) throws IOException, GeneralSecurityException {
    var http = (HttpURLConnection) address.toURL().openConnection(Proxy.NO_PROXY);
    // A redirect would carry the credential to a server the operator did not name.
    http.setInstanceFollowRedirects(false);
    http.setConnectTimeout((int) CONNECT_TIMEOUT.toMillis());
    http.setReadTimeout((int) READ_TIMEOUT.toMillis());
    http.setRequestProperty("Accept", "application/json");
    if (http instanceof HttpsURLConnection https) {
      SSLContext tls = SSLContext.getInstance("TLS");
      tls.init(null, Trust.load(environment).getTrustManagers(), null);
      https.setSSLSocketFactory(tls.getSocketFactory());
    }
    return http;
  }

  private byte[] page(HttpURLConnection http) throws IOException {
    int status = http.getResponseCode();
    if (status != HttpURLConnection.HTTP_OK) {
      Reason answered = Reason.of("%s answered HTTP %s", title, number(status));
      throw advice
          .apply(status)
          .map(way -> Refusal.precondition("%s; %s", answered, way))
          .orElseGet(() -> Refusal.precondition("%s", answered));
    }
    try (InputStream page = http.getInputStream()) {
      byte[] bytes = page.readNBytes(MAX_PAGE_BYTES + 1);
      if (bytes.length > MAX_PAGE_BYTES) {
        throw Refusal.precondition("the answer of %s is larger than 4 MiB", title);
      }
      return bytes;
    }
  }

  @Override
  public String toString() {
    return title.toString();
  }
}
