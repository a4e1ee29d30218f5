package ptahydb.database.connection;

import java.net.URI;
import java.util.Optional;

/**
 * A {@code ydb://} or {@code ydbs://} address, checked without connecting.
 *
 * @param host a name or an IP address, without brackets
 * @param database the absolute path of the database
 */
public record Address(
    boolean secure,
    String host,
    int port,
    String database,
    Optional<String> realm,
    Optional<URI> monitoring,
    Credential credential,
    Balancer balancer) {
  private static final String REALMS = "ptah_dev";

  /** Refuses a malformed address by the name of the faulty part, never by its value. */
  public static Address parse(String text) {
    return AddressParser.parse(text);
  }

  /** What a session treats as its database: the database itself, or the realm's directory. */
  public String root() {
    return realm.map(name -> String.join("/", database, REALMS, name)).orElse(database);
  }

  @Override
  public String toString() {
    return "Address[hidden]";
  }
}
