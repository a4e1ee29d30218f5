package ptahydb.database.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ptahydb.database.web.Endpoint;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;

/** The cluster's monitoring endpoint, read with the connection's own credential. */
public final class Monitoring {
  /** YDB 26.2 answers 400 to a user without the right. */
  private static final Set<Integer> DENIALS = Set.of(400, 401, 403);

  private final URI address;
  private final String database;
  private final Ticket ticket;
  private final Endpoint endpoint;

  Monitoring(URI address, String database, Ticket ticket, Map<String, String> environment) {
    this.address = address;
    this.database = database;
    this.ticket = ticket;
    Reason right = Reason.of("the connection's user needs DESCRIBE SCHEMA on the database");
    endpoint =
        new Endpoint(
            Reason.of("the monitoring endpoint"),
            status -> Optional.of(right).filter(_ -> DENIALS.contains(status)),
            environment);
  }

  /** Refuses an address that would send over plain HTTP a credential it protects with TLS. */
  static void checkExposure(Address address) {
    if (address.secure()
        && !(address.credential() instanceof Credential.Anonymous)
        && address.monitoring().filter(uri -> uri.getScheme().equals("http")).isPresent()) {
      throw Refusal.invalid(
          "parameter monitoring must be an https:// address: the credential of a ydbs:// address is never sent in the clear");
    }
  }

  public byte[] featureFlags() {
    return page("/viewer/json/feature_flags?database=" + URLEncoder.encode(database, UTF_8));
  }

  /** The scheme's own description of a path, which says more of a column table than the API. */
  public byte[] describe(String path) {
    return page(
        "/viewer/json/describe?path="
            + URLEncoder.encode(path, UTF_8)
            + "&database="
            + URLEncoder.encode(database, UTF_8));
  }

  private byte[] page(String pathAndQuery) {
    ticket.renewIfDue();
    // YDB takes the ticket as the gRPC calls carry it, and refuses a "Bearer" added to it.
    return endpoint.get(
        address.resolve(pathAndQuery),
        ticket.text().map(text -> Map.of("Authorization", text)).orElse(Map.of()));
  }
}
