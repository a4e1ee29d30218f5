package ptahydb.database.dev;

import io.grpc.Context;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import ptahydb.database.connection.Clock;
import ptahydb.kernel.Refusal;

/** The dev databases that one provider process made and has not removed. */
public final class DevDatabases implements AutoCloseable {
  /** {@code url} may hold the operator's credential. */
  public record Provided(String lease, String url) {
    @Override
    public String toString() {
      return "Provided[" + lease + "]";
    }
  }

  private final Map<String, String> environment;
  private final Clock clock;
  private final Map<String, Lease> leases = new ConcurrentHashMap<>();

  public DevDatabases(Map<String, String> environment, Clock clock) {
    this.environment = environment;
    this.clock = clock;
  }

  /** A new realm in the database of an address. */
  public Provided realm(String address) {
    return provide(name -> new RealmLease(address, name, environment, clock));
  }

  /** A new server, by a docker URL. */
  public Provided container(String spec) {
    return provide(name -> new ContainerLease(spec, name, environment, clock));
  }

  /** The lease is held before anything exists, so that a signal meanwhile removes it too. */
  private Provided provide(Function<String, Lease> named) {
    String name = HexFormat.of().toHexDigits(new SecureRandom().nextLong());
    Lease lease = named.apply(name);
    leases.put(name, lease);
    try {
      String url = lease.provide();
      if (Context.current().isCancelled()) {
        throw Refusal.unavailable("the call was cancelled");
      }
      return new Provided(name, url);
    } catch (RuntimeException failure) {
      releaseAll(List.of(name));
      throw failure;
    }
  }

  /** Removes a database, or refuses and keeps its lease. One that is gone leaves nothing to do. */
  public void release(String name) {
    Lease lease = leases.get(name);
    if (lease != null) {
      lease.remove();
      leases.remove(name);
    }
  }

  /** Removes what the host did not release. */
  @Override
  public void close() {
    releaseAll(List.copyOf(leases.keySet()));
  }

  /** On threads of their own, which the cancellation of a call does not reach. */
  private void releaseAll(List<String> names) {
    names.stream()
        .map(name ->
            CompletableFuture.runAsync(() -> releaseOrLog(name), Thread::startVirtualThread))
        .toList()
        .forEach(CompletableFuture::join);
  }

  private void releaseOrLog(String name) {
    try {
      release(name);
    } catch (Refusal refusal) {
      System.err.println(refusal.reason().line());
    }
  }
}
