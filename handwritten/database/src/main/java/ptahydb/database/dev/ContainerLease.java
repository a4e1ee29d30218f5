package ptahydb.database.dev;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;
import static ptahydb.kernel.Reason.term;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import ptahydb.database.connection.Address;
import ptahydb.database.connection.Clock;
import ptahydb.database.connection.Connection;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;

/** A YDB server in a container of one run's own. */
final class ContainerLease implements Lease {
  private static final int GRPC_PORT = 2136;
  private static final Duration START_LIMIT = Duration.ofMinutes(3);
  private static final Duration PAUSE = Duration.ofMillis(250);

  private final ContainerSpec spec;
  private final String container;
  private final Docker docker;
  private final Clock clock;

  ContainerLease(String spec, String name, Map<String, String> environment, Clock clock) {
    this.spec = ContainerSpec.parse(spec);
    container = "ptah-dev-" + name;
    docker = Docker.find(environment);
    this.clock = clock;
  }

  @Override
  public String provide() {
    if (!docker.start(container, spec.image(), GRPC_PORT, "YDB_USE_IN_MEMORY_PDISKS=true")) {
      throw Refusal.unavailable(
          "docker run could not start the image %s; docker pull of it, or the file of PTAH_YDB_LOG, says why",
          name(spec.image()));
    }
    long deadline = clock.nanos() + START_LIMIT.toNanos();
    while (true) {
      String url = spec.address(docker.published(container, GRPC_PORT).orElseThrow(this::stopped));
      Optional<Reason> waiting = whyNotReady(Address.parse(url));
      if (waiting.isEmpty()) {
        return url;
      }
      if (clock.nanos() - deadline > 0) {
        throw Refusal.unavailable(
            "the image %s took no schema change within %s seconds: %s",
            name(spec.image()), number(START_LIMIT.toSeconds()), waiting.get());
      }
      pause();
    }
  }

  /** The server answers queries a second or so before it has the storage for a table. */
  private Optional<Reason> whyNotReady(Address address) {
    try (Connection connection = Connection.open(address, Map.of(), clock)) {
      return connection
          .execute("CREATE TABLE IF NOT EXISTS ptah_ready (id Int64 NOT NULL, PRIMARY KEY (id))")
          .fault()
          .or(() -> connection.execute("DROP TABLE ptah_ready").fault());
    } catch (Refusal refusal) {
      return Optional.of(refusal.reason());
    }
  }

  private void pause() {
    try {
      clock.pause(PAUSE);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw Refusal.unavailable("the wait for the container was cancelled");
    }
  }

  private Refusal stopped() {
    return Refusal.unavailable(
        "the container of the image %s stopped before it served; run the image by hand to see why",
        name(spec.image()));
  }

  @Override
  public void remove() {
    if (!docker.remove(container)) {
      throw Refusal.unavailable(
          "docker did not remove the container; run docker rm --force %s", term(container));
    }
  }
}
