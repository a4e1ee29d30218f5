package ptahydb.database.store;

import java.util.Optional;
import java.util.function.BiFunction;
import ptahydb.database.connection.QueryText;
import ptahydb.database.connection.QueryTransaction;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.database.session.Session;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;

/**
 * Reads, decides and writes in one serializable transaction of its own. All three are done again
 * when YDB provably applied nothing, for a conflict or a passing fault.
 */
public final class Atomically {
  /**
   * What became of the write. Only {@code Committed} and {@code InDoubt} may have changed a row.
   */
  public sealed interface Ending<T> {}

  public record Committed<T>(T decided) implements Ending<T> {}

  /** The work found what it read changed, and decided nothing. */
  public record Changed<T>() implements Ending<T> {}

  /** YDB did not take it, perhaps because a key that it inserts is taken. */
  public record Failed<T>(Reason reason, boolean metAKey) implements Ending<T> {}

  public record InDoubt<T>(Reason reason) implements Ending<T> {}

  private Atomically() {}

  /**
   * The work runs queries in the transaction, and adds its last writes to the query that commits.
   *
   * @throws Refusal if the work or the session refuses, before any commit is sent
   */
  public static <T> Ending<T> run(
      Session session, int attempts, BiFunction<QueryTransaction, QueryText, Optional<T>> work) {
    return session
        .connection()
        .inOwnTransaction(attempts, transaction -> attempt(session, transaction, work));
  }

  private static <T> Ending<T> attempt(
      Session session,
      QueryTransaction transaction,
      BiFunction<QueryTransaction, QueryText, Optional<T>> work) {
    var writes = new QueryText();
    Optional<T> decided;
    try {
      decided = work.apply(transaction, writes);
    } catch (Refusal refusal) {
      // Returned, not thrown, so that a transaction that lost a race is run again.
      return new Failed<>(transaction.failure().orElseThrow(() -> refusal), transaction.metAKey());
    }
    if (decided.isEmpty()) {
      return new Changed<>();
    }
    return switch (session.guard().write(() -> transaction.commitWith(writes.query()))) {
      case WriteOutcome.Applied _ -> new Committed<>(decided.get());
      case WriteOutcome.Refused refused -> new Failed<>(refused.reason(), transaction.metAKey());
      case WriteOutcome.Unknown unknown -> new InDoubt<>(unknown.reason());
    };
  }
}
