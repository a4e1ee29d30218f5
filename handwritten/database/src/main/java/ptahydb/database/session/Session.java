package ptahydb.database.session;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import ptahydb.database.connection.Address;
import ptahydb.database.connection.Clock;
import ptahydb.database.connection.Connection;
import ptahydb.database.lock.Guard;
import ptahydb.database.lock.Locks;
import ptahydb.generated.ReleaseLine;
import ptahydb.generated.Store;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.StoreLayout;

/** One open database, as the host sees it. */
public final class Session implements AutoCloseable {
  private final Address address;
  private final Optional<Realm> realm;
  private final Connection connection;
  private final String serverVersion;
  private final Capabilities capabilities;
  private final Locks locks;
  private final Transactions transactions;
  private final Readers readers;
  private final Map<Map.Entry<Store, SchemePath>, StoreLayout> storeLayouts =
      new ConcurrentHashMap<>();
  private final Bookmarks bookmarks = new Bookmarks();
  private boolean connected = true;

  private Session(
      Address address,
      boolean trusted,
      Connection connection,
      Map<String, Boolean> flags,
      Clock clock) {
    this.address = address;
    realm = address.realm().map(_ -> new Realm(address.root(), trusted));
    this.connection = connection;
    serverVersion = connection.serverVersion();
    capabilities = ServerCapabilities.of(serverVersion, flags);
    locks = new Locks(connection, address.root(), clock, () -> transactions().anyOpen());
    transactions = new Transactions(connection, locks.guard());
    readers = new Readers(transactions);
  }

  public static Session open(Address address, Map<String, String> environment, Clock clock) {
    return open(address, false, environment, clock);
  }

  /** {@code trusted}: the operator lets the session's text reach outside its dev realm. */
  static Session open(
      Address address, boolean trusted, Map<String, String> environment, Clock clock) {
    Connection connection = Connection.open(address, environment, clock);
    try {
      return new Session(address, trusted, connection, featureFlags(connection), clock);
    } catch (RuntimeException failure) {
      connection.close();
      throw failure;
    }
  }

  /** A session on a connection that stays the caller's, who has read the flags or not. */
  public static Session over(
      Address address, Connection connection, Map<String, Boolean> flags, Clock clock) {
    return new Session(address, false, connection, flags, clock);
  }

  /** A failed read fails the session: the line's defaults could plan what the cluster refuses. */
  public static Map<String, Boolean> featureFlags(Connection connection) {
    try {
      return connection
          .monitoring()
          .map(page -> FeatureFlagPage.flags(page.featureFlags(), connection.database()))
          .orElse(Map.of());
    } catch (Refusal refusal) {
      throw refusal.about("cannot read the feature flags");
    }
  }

  /** The absolute path that the session's reads and writes are relative to. */
  public String root() {
    return address.root();
  }

  /** The dev realm that the session is confined to, if it is. */
  public Optional<Realm> realm() {
    return realm;
  }

  public Connection connection() {
    return connection;
  }

  public String serverVersion() {
    return serverVersion;
  }

  /** The line whose defaults the session takes. */
  public ReleaseLine releaseLine() {
    return ServerCapabilities.line(serverVersion);
  }

  /** Whether the server's version is of that line, which is otherwise only the nearest. */
  public boolean isOnItsReleaseLine() {
    return ServerCapabilities.rank(serverVersion)
        .equals(ServerCapabilities.rank(releaseLine().line()));
  }

  /** Every capability of the spec, whoever states it to the host. */
  public Capabilities capabilities() {
    return capabilities;
  }

  /** The layout that each of Ptah's tables had when the session last checked it. */
  public Map<Map.Entry<Store, SchemePath>, StoreLayout> storeLayouts() {
    return storeLayouts;
  }

  public Locks locks() {
    return locks;
  }

  /** What every write of this session must go through. */
  public Guard guard() {
    return locks.guard();
  }

  public Transactions transactions() {
    return transactions;
  }

  public Bookmarks bookmarks() {
    return bookmarks;
  }

  public Readers readers() {
    return readers;
  }

  /**
   * Rolls back, releases the locks and disconnects. An unconfirmed release is refused, on every
   * call.
   */
  @Override
  public synchronized void close() {
    try {
      transactions.close();
      readers.closeAll();
      locks.close();
    } finally {
      if (connected) {
        connected = false;
        connection.close();
      }
    }
  }
}
