package ptahydb.sandbox.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.scheme.SchemePath;

/**
 * A JSON page of the monitoring endpoint, which asks for the same login as the gRPC services.
 *
 * @param content makes the page from the query's parameters, less the database
 */
public record MonitoringPage(Accounts accounts, Function<Map<String, String>, String> content)
    implements HttpHandler {

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    if (accounts.user(exchange.getRequestHeaders().getFirst("Authorization")).isEmpty()) {
      reply(exchange, HttpURLConnection.HTTP_UNAUTHORIZED, "text/plain", "Unauthorized");
      return;
    }
    Map<String, String> parameters = new HashMap<>();
    new QueryStringDecoder(exchange.getRequestURI())
        .parameters()
        .forEach((name, values) -> parameters.put(name, values.getFirst()));
    try {
      String database = parameters.remove("database");
      Failure.refuseIf(
          database != null && !database.equals(SchemePath.DATABASE.toString()),
          BAD_REQUEST,
          "The only database is " + SchemePath.DATABASE);
      reply(exchange, HttpURLConnection.HTTP_OK, "application/json", content.apply(parameters));
    } catch (Failure failure) {
      reply(
          exchange, HttpURLConnection.HTTP_BAD_REQUEST, "text/plain", failure.issue().getMessage());
    }
  }

  static void requireParameters(Map<String, String> given, String... names) {
    if (!given.keySet().equals(Set.of(names))) {
      throw Failure.unsupported("this page with the parameters " + given.keySet());
    }
  }

  private static void reply(HttpExchange exchange, int status, String type, String text)
      throws IOException {
    try (exchange) {
      byte[] body = text.getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", type);
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
