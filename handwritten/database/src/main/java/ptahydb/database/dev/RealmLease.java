package ptahydb.database.dev;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;

import java.util.Map;
import java.util.Optional;
import ptahydb.database.connection.Address;
import ptahydb.database.connection.Clock;
import ptahydb.database.connection.Connection;
import ptahydb.database.session.Session;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;

/** A realm of one run's own, in a database that the operator names. */
final class RealmLease implements Lease {
  /** Ptah takes no longer address in a reply. */
  private static final int MAX_ADDRESS_BYTES = 1024;

  private final String url;
  private final Address address;
  private final Map<String, String> environment;
  private final Clock clock;

  /** Stays open until the end, when the process has too little time left to sign in again. */
  private Optional<Session> session = Optional.empty();

  RealmLease(String operatorsAddress, String name, Map<String, String> environment, Clock clock) {
    var _ = Address.parse(operatorsAddress);
    url = Address.withRealm(operatorsAddress, name);
    if (url.getBytes(UTF_8).length > MAX_ADDRESS_BYTES) {
      throw Refusal.invalid(
          "with the name of a realm the address passes %s bytes; give its token through use_env_credentials",
          number(MAX_ADDRESS_BYTES));
    }
    address = Address.parse(url);
    this.environment = environment;
    this.clock = clock;
  }

  @Override
  public synchronized String provide() {
    Session opened = Session.open(address, environment, clock);
    session = Optional.of(opened);
    opened.realm().orElseThrow().makeOn(opened.connection());
    return url;
  }

  @Override
  public synchronized void remove() {
    if (session.isEmpty()) {
      return;
    }
    Session opened = session.get();
    Optional<Reason> fault = removeRealm(opened);
    if (fault.isPresent()) {
      throw Refusal.precondition(
          "the dev realm %s is not removed: %s", name(address.root()), fault.get());
    }
    session = Optional.empty();
    try (opened) {
      removeRealmsIfEmpty(opened.connection());
    }
  }

  private static Optional<Reason> removeRealm(Session session) {
    Connection connection = session.connection();
    if (connection.describePath(session.root()).isEmpty()) {
      return Optional.empty();
    }
    return switch (Cleanup.ofEndingRealm(session).run()) {
      case Cleanup.Result.Cleaned() -> connection.removeDirectory(session.root()).fault();
      case Cleanup.Result.Stopped(Reason reason) -> Optional.of(reason);
      case Cleanup.Result.Blocked(var objects) ->
          Optional.of(
              Reason.of(
                  "nothing was dropped, since no statement of the provider's drops %s",
                  Reason.list(objects)));
    };
  }

  /**
   * YDB refuses this if another run has made its realm meanwhile, and that run removes it later.
   */
  private static void removeRealmsIfEmpty(Connection connection) {
    String realms = SchemePath.of(SchemePath.DEV_REALMS).absolute(connection.database());
    if (connection.listDirectory(realms).filter(held -> held.getChildrenCount() == 0).isPresent()) {
      var _ = connection.removeDirectory(realms);
    }
  }
}
