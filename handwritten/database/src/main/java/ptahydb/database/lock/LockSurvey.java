package ptahydb.database.lock;

import static ptahydb.kernel.Reason.name;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import ptahydb.database.connection.Connection;
import ptahydb.database.lock.NodeSession.Verdict;
import ptahydb.kernel.Refusal;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;

/** Looks at the lock node, and neither creates, alters nor acquires anything. */
public final class LockSurvey {
  /** The lock of versioned migrations. */
  public static final String MIGRATIONS = "ptah_migrate";

  /** YDB lists no semaphores, so only those that Ptah is known to take can be asked about. */
  private static final List<String> PTAHS_LOCKS = List.of(MIGRATIONS, "ptah_schema_apply");

  private LockSurvey() {}

  /**
   * The coordination session that holds each lock that is held; nothing where there is no node.
   *
   * @throws Refusal if a run could not use the node
   */
  public static Optional<SortedMap<String, Long>> holders(Connection connection, String root) {
    var node = new LockNode(connection, root);
    if (!node.existsUsable()) {
      return Optional.empty();
    }
    var session = new NodeSession(connection);
    Verdict started = session.start(node.path());
    if (started != Verdict.YES) {
      session.abandon();
      throw started == Verdict.UNAUTHORIZED ? node.useRefused() : silent(node);
    }
    try {
      SortedMap<String, Long> holders = new TreeMap<>();
      for (String lock : PTAHS_LOCKS) {
        var answer = session.describe(lock);
        if (answer.getStatus() != StatusCode.SUCCESS
            && answer.getStatus() != StatusCode.NOT_FOUND) {
          throw answer.getStatus() == StatusCode.UNAUTHORIZED ? node.useRefused() : silent(node);
        }
        answer
            .getSemaphoreDescription()
            .getOwnersList()
            .forEach(owner -> holders.put(lock, owner.getSessionId()));
      }
      return Optional.of(holders);
    } finally {
      var _ = session.stop();
    }
  }

  private static Refusal silent(LockNode node) {
    return Refusal.unavailable("the lock node %s does not answer", name(node.path()));
  }
}
