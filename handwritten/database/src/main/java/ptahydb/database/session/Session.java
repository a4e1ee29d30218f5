package ptahydb.database.session;

import java.util.Map;
import ptahydb.database.connection.Address;
import ptahydb.database.connection.Clock;
import ptahydb.database.connection.Connection;
import ptahydb.database.connection.Monitoring;
import ptahydb.database.lock.Guard;
import ptahydb.database.lock.Locks;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Refusal;

/** One open database, as the host sees it. */
public final class Session implements AutoCloseable {
  private final Address address;
  private final Connection connection;
  private final String serverVersion;
  private final Capabilities capabilities;
  private final Locks locks;
  private final Transactions transactions;
  private final Readers readers;
  private boolean connected = true;

  private Session(Address address, Connection connection, Clock clock) {
    this.address = address;
    this.connection = connection;
    serverVersion = connection.serverVersion();
    capabilities =
        ServerCapabilities.of(
            serverVersion, connection.monitoring().map(this::featureFlags).orElse(Map.of()));
    locks = new Locks(connection, address.root(), clock, () -> transactions().anyOpen());
    transactions = new Transactions(connection, locks.guard());
    readers = new Readers(transactions);
  }

  public static Session open(Address address, Map<String, String> environment, Clock clock) {
    Connection connection = Connection.open(address, environment, clock);
    try {
      return new Session(address, connection, clock);
    } catch (RuntimeException failure) {
      connection.close();
      throw failure;
    }
  }

  /** A failed read fails the session: the line's defaults could plan what the cluster refuses. */
  private Map<String, Boolean> featureFlags(Monitoring monitoring) {
    try {
      return FeatureFlagPage.flags(monitoring.featureFlags(), address.database());
    } catch (Refusal refusal) {
      throw refusal.about("cannot read the feature flags");
    }
  }

  /** The absolute path that the session's reads and writes are relative to. */
  public String root() {
    return address.root();
  }

  public Connection connection() {
    return connection;
  }

  public String serverVersion() {
    return serverVersion;
  }

  /** Every capability of the spec, whoever states it to the host. */
  public Capabilities capabilities() {
    return capabilities;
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
