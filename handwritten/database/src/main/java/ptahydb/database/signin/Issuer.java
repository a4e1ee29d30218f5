package ptahydb.database.signin;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ptahydb.database.web.Endpoint;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;

/** An HTTP service that answers with a token, in JSON. */
final class Issuer {
  private static final Set<Integer> REJECTIONS = Set.of(400, 401, 403, 404);
  private static final int MAX_PORT = 65_535;

  private final Endpoint endpoint;
  private final URI address;

  /** The advice is for a request that the service rejects. */
  Issuer(Reason title, String address, Reason advice, Map<String, String> environment) {
    endpoint =
        new Endpoint(
            title,
            status -> Optional.of(advice).filter(_ -> REJECTIONS.contains(status)),
            environment);
    this.address =
        webAddress(address)
            .orElseThrow(() ->
                Refusal.precondition(
                    "the address of %s must start with https:// or http:// and a host", title));
  }

  private static Optional<URI> webAddress(String text) {
    try {
      return Optional.of(new URI(text).parseServerAuthority())
          .filter(uri -> text.matches("https?://[^/].*") && uri.getPort() <= MAX_PORT);
    } catch (URISyntaxException _) {
      return Optional.empty();
    }
  }

  Document get(Map<String, String> headers) {
    return answer(endpoint.get(address, headers));
  }

  Document post(String contentType, byte[] body) {
    return answer(endpoint.post(address, contentType, body));
  }

  private Document answer(byte[] json) {
    return Document.parse(Reason.of("the answer of %s", endpoint.title()), json);
  }
}
