package ptahydb.database.lock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import org.junit.jupiter.api.AfterEach;
import ptahydb.database.connection.Connection;
import ptahydb.database.testing.ManualClock;
import ptahydb.database.testing.ScriptedServer;
import ptahydb.kernel.Refusal;

/** The locks of one session, on a scripted node and a clock that stands still. */
abstract class LockFixture {
  static final String LOCK = "ptah_migrate";

  final ScriptedServer server = new ScriptedServer();
  final ScriptedNode node = new ScriptedNode(server);
  final Connection connection = server.connect();
  final ManualClock clock = new ManualClock();
  final Locks locks = new Locks(connection, "/local", clock, () -> false);

  @AfterEach
  final void disconnect() {
    connection.close();
    server.close();
  }

  final void hold() {
    assertThat(locks.acquire("held", LOCK)).isEqualTo(new LockAnswer.Held());
  }

  static void assertAnswer(LockAnswer answer, Class<? extends LockAnswer> kind, String cause) {
    assertThat(answer).isInstanceOf(kind).asString().contains(cause);
  }

  final void assertFenced() {
    assertThatThrownBy(() -> locks.guard().write(() -> fail("the write ran")))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith("this session may write no more");
    assertAnswer(
        locks.acquire("after the fence", LOCK), LockAnswer.NotAcquired.class, "may write no more");
  }
}
