package ptahydb.database.lock;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.term;
import static tech.ydb.proto.coordination.ConsistencyMode.CONSISTENCY_MODE_STRICT;
import static tech.ydb.proto.coordination.ConsistencyMode.CONSISTENCY_MODE_UNSET;

import java.util.Optional;
import ptahydb.database.connection.Connection;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.wire.ydb.coordination.DescribeNodeResult;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.coordination.Config;
import tech.ydb.proto.coordination.ConsistencyMode;

/**
 * The coordination node that holds a database's locks. It must be strict: a relaxed node can answer
 * from a former leader, which would confirm a lock that has passed to someone else.
 */
public final class LockNode {
  /** Its name at the session's root, the same for every implementation of the provider. */
  public static final String NAME = "ptah_locks";

  private static final Config STRICT =
      Config.newBuilder()
          .setReadConsistencyMode(CONSISTENCY_MODE_STRICT)
          .setAttachConsistencyMode(CONSISTENCY_MODE_STRICT)
          .build();

  private final Connection connection;
  private final String path;

  LockNode(Connection connection, String root) {
    this.connection = connection;
    path = root + "/" + NAME;
  }

  String path() {
    return path;
  }

  /**
   * Leaves a strict node in place, or refuses. What a write did is read back, never assumed:
   * another run may be preparing the node at the same moment.
   */
  void prepare() {
    Config config = config().orElseGet(this::create);
    // Ptah's former built-in engine created the node with neither mode.
    if (bothAre(config, CONSISTENCY_MODE_UNSET)) {
      config = upgrade();
    }
    requireStrict(config);
  }

  /** Whether the node is there. Refuses one that {@link #prepare} would, and changes nothing. */
  boolean existsUsable() {
    Optional<Config> config = config();
    config.filter(held -> !bothAre(held, CONSISTENCY_MODE_UNSET)).ifPresent(this::requireStrict);
    if (config.isEmpty() && connection.describePath(path).isPresent()) {
      throw Refusal.precondition(
          "the path of the lock node %s holds another kind of object", name(path));
    }
    return config.isPresent();
  }

  private void requireStrict(Config config) {
    if (!bothAre(config, CONSISTENCY_MODE_STRICT)) {
      throw Refusal.precondition(
          "the lock node %s has read consistency %s and attach consistency %s; make both strict, or drop the node while no run holds a lock",
          name(path),
          mention(config.getReadConsistencyMode()),
          mention(config.getAttachConsistencyMode()));
    }
  }

  boolean isStrict() {
    return config().filter(config -> bothAre(config, CONSISTENCY_MODE_STRICT)).isPresent();
  }

  Refusal useRefused() {
    return Refusal.precondition(
        "the server refused this user a session or a lock on the lock node %s (UNAUTHORIZED); grant the user ydb.granular.select_row and ydb.granular.update_row on it",
        name(path));
  }

  private Config create() {
    WriteOutcome outcome = connection.createNode(path, STRICT);
    if (outcome.answered(StatusCode.UNAUTHORIZED)) {
      throw Refusal.precondition(
          "the lock node %s is missing and this user may not create it (UNAUTHORIZED); run once as a user who may, then grant this user the node",
          name(path));
    }
    return config().orElseThrow(() -> failed(Reason.of("created"), outcome));
  }

  private Config upgrade() {
    WriteOutcome outcome = connection.alterNode(path, STRICT);
    if (outcome.answered(StatusCode.UNAUTHORIZED)) {
      throw Refusal.precondition(
          "the lock node %s must be made strict and this user may not alter it (UNAUTHORIZED); grant the user ydb.granular.alter_schema on it",
          name(path));
    }
    return config()
        .filter(config -> !bothAre(config, CONSISTENCY_MODE_UNSET))
        .orElseThrow(() -> failed(Reason.of("made strict"), outcome));
  }

  private Refusal failed(Reason step, WriteOutcome outcome) {
    Reason why = outcome.fault().orElse(Reason.of("YDB accepted the change but does not show it"));
    return Refusal.precondition("the lock node %s could not be %s: %s", name(path), step, why);
  }

  /** Describes the node itself, so that a user needs no right to list the database. */
  private Optional<Config> config() {
    return connection.describeNode(path).map(DescribeNodeResult::getConfig);
  }

  private static boolean bothAre(Config config, ConsistencyMode mode) {
    return config.getReadConsistencyMode() == mode && config.getAttachConsistencyMode() == mode;
  }

  private static Mention mention(ConsistencyMode mode) {
    return term(mode.name().replace("CONSISTENCY_MODE_", ""));
  }
}
