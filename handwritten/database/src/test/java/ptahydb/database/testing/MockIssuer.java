package ptahydb.database.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** A loopback HTTP service in the place of every token issuer. It records what it is sent. */
public final class MockIssuer implements AutoCloseable {
  public record Request(String method, String path, Headers headers, String body) {}

  public final List<Request> requests = new CopyOnWriteArrayList<>();
  private final HttpServer server;
  private volatile int status = 200;
  private volatile String answer = "";

  public MockIssuer() {
    try {
      var loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
      server = HttpServer.create(loopback, 0, "/", this::handle);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.start();
  }

  /** Answers in the words of all three issuers at once. Its times count from the epoch. */
  public void issue(String token, int seconds) {
    answer(
        200,
        """
        {"iamToken": "%1$s", "expiresAt": "%2$s",
         "access_token": "%1$s", "expires_in": %3$d, "token_type": "bearer"}\
        """
            .formatted(token, Instant.ofEpochSecond(seconds), seconds));
  }

  public void answer(int status, String answer) {
    this.status = status;
    this.answer = answer;
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** The given names and values, and this mock as the address of the cloud's services. */
  public Map<String, String> environment(String... pairs) {
    var environment = new HashMap<String, String>();
    environment.put("PTAH_YDB_IAM_URL", url() + "/iam");
    environment.put("PTAH_YDB_METADATA_URL", url() + "/metadata");
    for (int i = 0; i < pairs.length; i += 2) {
      environment.put(pairs[i], pairs[i + 1]);
    }
    return environment;
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      requests.add(
          new Request(
              exchange.getRequestMethod(),
              exchange.getRequestURI().getPath(),
              exchange.getRequestHeaders(),
              new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
      exchange.getResponseHeaders().set("Location", url() + "/elsewhere");
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(answer.getBytes(UTF_8));
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
