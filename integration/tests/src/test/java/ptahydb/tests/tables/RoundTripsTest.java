package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import ptahydb.sandbox.fault.Fault;
import ptahydb.wire.Schema;
import ptahydb.wire.Unit;

/** What reads and writes cost the server, counted in requests. */
class RoundTripsTest {
  private static final int TABLES = 120;
  private static final int DIRECTORIES = 3;
  private static final String SCHEMA =
      IntStream.range(0, TABLES)
          .mapToObj(n ->
              "CREATE TABLE `d%d/t%d` (id Int32 NOT NULL, PRIMARY KEY (id));"
                  .formatted(n % DIRECTORIES, n))
          .collect(Collectors.joining());

  @AutoClose private final Rig rig = new Rig();
  private final AtomicInteger requests = new AtomicInteger();
  private final AtomicInteger inFlight = new AtomicInteger();
  private final AtomicInteger mostInFlight = new AtomicInteger();

  @Test
  void aNewTableTakesAtMostFourRequests() {
    List<Unit> units = rig.plan(SCHEMA).units();
    serve(Integer.MAX_VALUE, Duration.ZERO);

    rig.execute(units);

    assertThat(requests.get()).isBetween(TABLES, 4 * TABLES);
    assertThat(mostInFlight).as("writes go one at a time").hasValue(1);
  }

  @Test
  void aReadAsksOnceForEachTableAndDirectory() {
    rig.apply(SCHEMA);
    List<String> asked = new CopyOnWriteArrayList<>();
    rig.sandbox
        .controls()
        .interfere(request -> {
          asked.add(request.method());
          return Fault.NONE;
        });

    var _ = rig.session.inspect(List.of());

    assertThat(asked).filteredOn("DescribeTable"::equals).hasSize(TABLES);
    assertThat(asked)
        .filteredOn(Set.of("ListDirectory", "DescribePath")::contains)
        .hasSize(1 + DIRECTORIES);
  }

  @Test
  void aReadIsBoundedAndYieldsToAnOverloadedServer() {
    rig.apply(SCHEMA);
    serve(Integer.MAX_VALUE, Duration.ofMillis(20));
    Schema atEase = rig.session.inspect(List.of());
    assertThat(mostInFlight.get()).isBetween(2, 32 + 3);
    int needed = requests.getAndSet(0);

    serve(4, Duration.ofMillis(2));

    assertThat(rig.session.inspect(List.of())).isEqualTo(atEase);
    assertThat(requests.get()).as("requests, the refused ones too").isLessThan(2 * needed);
  }

  /** A server that turns a description away while it is busy with that many requests. */
  private void serve(int capacity, Duration work) {
    rig.sandbox
        .controls()
        .interfere(request -> {
          requests.incrementAndGet();
          try {
            int now = inFlight.incrementAndGet();
            mostInFlight.accumulateAndGet(now, Math::max);
            if (now > capacity && request.method().equals("DescribeTable")) {
              return Fault.parse("refuse:OVERLOADED");
            }
            Uninterruptibles.sleepUninterruptibly(work);
            return Fault.NONE;
          } finally {
            inFlight.decrementAndGet();
          }
        });
  }
}
