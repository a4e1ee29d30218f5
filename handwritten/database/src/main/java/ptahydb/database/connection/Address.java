package ptahydb.database.connection;

import java.net.URI;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ptahydb.kernel.SchemePath;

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
  /** Refuses a malformed address by the name of the faulty part, never by its value. */
  public static Address parse(String text) {
    return AddressParser.parse(text);
  }

  /** What a session treats as its database: the database itself, or the realm's directory. */
  public String root() {
    return realm
        .map(name -> String.join("/", database, SchemePath.DEV_REALMS, name))
        .orElse(database);
  }

  /** The text of a valid address, naming a realm in place of any that it named. */
  public static String withRealm(String text, String realm) {
    String[] parts = text.split("\\?", 2);
    return parts[0]
        + "?"
        + AddressQuery.with(
            parts.length == 2 ? parts[1] : "", AddressQuery.Parameter.DEV_REALM, realm);
  }

  /** The keys in the part of an address after its question mark, known or not. */
  public static Set<String> parameterKeys(String query) {
    return Stream.of(query.split("&", -1))
        .map(AddressQuery::keyOf)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  @Override
  public String toString() {
    return "Address[hidden]";
  }
}
