package ptahydb.database.connection;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Optional;
import java.util.function.Consumer;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import tech.ydb.proto.query.YdbQuery.SerializableModeSettings;
import tech.ydb.proto.query.YdbQuery.TransactionControl;
import tech.ydb.proto.query.YdbQuery.TransactionSettings;

/**
 * A serializable transaction, for one thread at a time. It begins with its first query, which saves
 * a round trip, and ends with its first failure. Nothing of it applies before a commit is sent.
 */
public final class QueryTransaction {
  private static final TransactionSettings SERIALIZABLE =
      TransactionSettings.newBuilder()
          .setSerializableReadWrite(SerializableModeSettings.getDefaultInstance())
          .build();

  private final QuerySession session;
  private final Outcomes outcomes;
  private final Consumer<QuerySession> release;

  /** Empty while YDB holds nothing that is known to need a rollback. */
  private String id = "";

  private volatile boolean open = true;
  private Optional<Reason> failure = Optional.empty();
  private boolean conflicted;
  private boolean passing;
  private boolean metAKey;

  QueryTransaction(QuerySession session, Outcomes outcomes, Consumer<QuerySession> release) {
    this.session = session;
    this.outcomes = outcomes;
    this.release = release;
  }

  /** Runs a query. Applied means that it ran, and its outcome is never unknown. */
  public WriteOutcome run(Query query, Results results) {
    return step(
        WriteKind.UNCOMMITTED,
        settings -> id = session.run(query, control(false), settings, results));
  }

  /** The same, with a failure thrown. */
  @CanIgnoreReturnValue
  public Results runOrRefuse(Query query, Results results) {
    if (run(query, results) instanceof WriteOutcome.Refused failed) {
      throw new Refusal(Refusal.Kind.PRECONDITION, failed.reason());
    }
    return results;
  }

  /** Runs a query that returns rows, and keeps their first bytes. */
  public Results scan(Query query, int bytes) {
    return runOrRefuse(query, Results.first(bytes));
  }

  /** Runs a last query, which carries the commit. */
  public WriteOutcome commitWith(Query query) {
    return step(
        WriteKind.DATA,
        settings -> session.run(query, control(true), settings, Results.discarded()));
  }

  public WriteOutcome commit() {
    return step(
        WriteKind.DATA,
        _ -> {
          if (!id.isEmpty()) {
            session.commit(id);
          }
        });
  }

  /** Ends it if it is open. This cannot fail: with no commit sent, nothing is applied. */
  public void rollBack() {
    if (open) {
      open = false;
      if (!id.isEmpty()) {
        session.rollBack(id);
      }
      release.accept(session);
    }
  }

  public boolean isOpen() {
    return open;
  }

  /** Why it ended without applying anything, if a failure ended it. */
  public Optional<Reason> failure() {
    return failure;
  }

  /** Whether it lost to another transaction and applied nothing. */
  public boolean conflicted() {
    return conflicted;
  }

  /** Whether it applied nothing because a row or a unique index holds a key that it inserts. */
  public boolean metAKey() {
    return metAKey;
  }

  /** Whether it provably applied nothing, for a cause that a new attempt may not meet. */
  boolean worthRepeating() {
    return failure.isPresent() && (conflicted || passing);
  }

  private WriteOutcome step(WriteKind kind, TimeLimit.Call call) {
    if (!open) {
      throw Refusal.precondition("the transaction has ended");
    }
    // A commit that YDB answers "no such session" would stay in doubt; one never sent does not.
    WriteOutcome outcome =
        session.usable()
            ? outcomes.of(kind, () -> send(call))
            : outcomes.of(
                WriteKind.UNCOMMITTED,
                () ->
                    send(_ -> {
                      throw new CallFailure.Unanswered(CallFailure.Silence.DISCONNECTED);
                    }));
    boolean applied = outcome instanceof WriteOutcome.Applied;
    if (outcome instanceof WriteOutcome.Refused refused) {
      failure = Optional.of(refused.reason());
    } else if (kind != WriteKind.UNCOMMITTED) {
      // A commit in doubt is left to finish, not raced with a rollback.
      id = "";
    }
    if (!applied || kind != WriteKind.UNCOMMITTED) {
      rollBack();
    }
    return outcome;
  }

  private void send(TimeLimit.Call call) throws CallFailure {
    try {
      TimeLimit.current().send(call);
    } catch (CallFailure failed) {
      conflicted = Outcomes.isConflict(failed);
      passing = failed.passing();
      metAKey = Outcomes.metAKey(failed);
      throw failed;
    }
  }

  private Optional<TransactionControl> control(boolean commit) {
    var control = TransactionControl.newBuilder().setCommitTx(commit);
    return Optional.of(
        (id.isEmpty() ? control.setBeginTx(SERIALIZABLE) : control.setTxId(id)).build());
  }
}
