package ptahydb.tests.migrations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.protobuf.Message;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.sandbox.fault.Fault;

/** The refusals that prove nothing happened, and that pass: the quota, a busy path, a conflict. */
class WaitingTest {
  private static final String INCREMENT = "UPDATE t SET n = n + 1";

  @AutoClose private final Bench bench = new Bench();

  @Test
  void onlyTheStatementOverTheQuotaIsSentAgain() {
    bench.up("-- creates the stores");
    bench.controls.limitSchemeOperations(30, Bench.FOREVER);
    List<String> creations =
        IntStream.rangeClosed(1, 40).mapToObj(n -> Bench.table("t" + n)).toList();
    String refused = creations.get(30);
    elapseAtTheSecond(refused);
    String[] files = {"-- creates the stores", String.join(";\n", creations)};

    bench.up(files);

    for (String creation : creations) {
      assertThat(bench.sent(creation)).as(creation).isEqualTo(creation.equals(refused) ? 2 : 1);
      assertThat(bench.applied(creation)).as(creation).isOne();
    }
    bench.requests.clear();
    bench.up(files);
    assertThat(bench.requests)
        .as("a run with nothing to do")
        .noneMatch(request -> request.query().matches("(?is).*\\b(CREATE|ALTER|DROP)\\b.*"))
        .noneMatch(request -> request.method().matches("(Create|Alter|Drop)(Table|Node)"));
  }

  /** The lock node, each store, a statement and a build are each refused once. */
  @Test
  void everyKindOfSchemeOperationWaitsOutTheQuota() {
    bench.controls.limitSchemeOperations(1, Bench.FOREVER);
    bench.execute(Bench.table("t"));
    Set<Object> refused = ConcurrentHashMap.newKeySet();
    bench.interfere(request -> {
      if (request.method().matches("Create(Table|Node)") || request.query().startsWith("ALTER")) {
        Message message = request.message();
        Object subject =
            request.query().isEmpty()
                ? message.getField(message.getDescriptorForType().findFieldByName("path"))
                : request.query();
        if (!refused.add(subject)) {
          bench.controls.elapse(Bench.FOREVER);
        }
      }
      return Fault.NONE;
    });

    bench.up("ALTER TABLE t ADD COLUMN m Int32; ALTER TABLE t ADD INDEX by_m GLOBAL ON (m);");

    assertThat(refused).hasSize(5);
    assertThat(bench.sent("ALTER TABLE")).isEqualTo(4);
    assertThat(bench.applied("ALTER TABLE")).isEqualTo(2);
  }

  /** The first statement of the block applied, so sending the block again would repeat it. */
  @Test
  void aBlockThatMeetsTheQuotaHalfWayIsNotSentAgain() {
    bench.up("-- creates the stores");
    bench.controls.limitSchemeOperations(1, Bench.FOREVER);
    String block = "DO BEGIN " + Bench.table("a") + "; " + Bench.table("b") + "; END DO";
    elapseAtTheSecond(block);

    assertThatThrownBy(() -> bench.up("-- creates the stores", block))
        .hasMessageContaining("UNKNOWN");
    assertThat(bench.sent(block)).isOne();
  }

  @Test
  void aStatementWaitsForTheBuildThatHoldsItsTable() {
    bench.execute(Bench.table("t"));
    bench.controls.slowBuilds(Bench.FOREVER);
    bench.onQuery("ADD INDEX", Fault.DropAfter::new);
    assertThatThrownBy(() -> bench.execute("ALTER TABLE t ADD INDEX by_n GLOBAL ON (n)"))
        .hasMessageContaining("UNKNOWN");
    String addition = "ALTER TABLE t ADD COLUMN m Int32";
    elapseAtTheSecond(addition);

    bench.up(addition);

    assertThat(bench.sent(addition)).isEqualTo(2);
    assertThat(bench.applied(addition)).isOne();
  }

  @ParameterizedTest
  @CsvSource({"4, 1", "5, 0"})
  void aUnitThatAnotherWriterAbortsHasFiveAttempts(int conflicts, int applied) {
    bench.execute(Bench.table("t"));
    bench.execute("INSERT INTO t (id, n) VALUES (1, 0)");
    var left = new AtomicInteger(conflicts);
    atTheUnitsCommit(() -> {
      if (left.getAndDecrement() > 0) {
        bench.execute("UPDATE t SET n = 100");
      }
      return Fault.NONE;
    });

    Throwable failure = catchThrowable(() -> bench.up(INCREMENT));

    assertThat(failure == null).as("success, not %s", failure).isEqualTo(applied == 1);
    assertThat(bench.sent(INCREMENT)).isEqualTo(5);
    assertThat(bench.applied(INCREMENT)).isEqualTo(applied);
    assertThat(bench.revision(1).getApplied()).isEqualTo(applied);
  }

  @Test
  void aLostCommitReplyIsSettledByTheCheckpoint() {
    bench.execute(Bench.table("t"));
    atTheUnitsCommit(Fault.DropAfter::new);

    bench.up(INCREMENT);

    assertThat(bench.sent(INCREMENT)).isOne();
    assertThat(bench.applied(INCREMENT)).isOne();
  }

  private void elapseAtTheSecond(String query) {
    bench.onQuery(
        query,
        () -> {
          if (bench.sent(query) == 2) {
            bench.controls.elapse(Bench.FOREVER);
          }
          return Fault.NONE;
        });
  }

  private void atTheUnitsCommit(Supplier<Fault> fault) {
    var open = new AtomicBoolean();
    bench.interfere(request -> {
      if (request.query().equals(INCREMENT)) {
        open.set(true);
      }
      return request.method().equals("CommitTransaction") && open.getAndSet(false)
          ? fault.get()
          : Fault.NONE;
    });
  }
}
