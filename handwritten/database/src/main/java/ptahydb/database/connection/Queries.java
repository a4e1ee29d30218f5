package ptahydb.database.connection;

import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import java.util.function.Supplier;
import ptahydb.kernel.Reason;
import tech.ydb.core.grpc.GrpcRequestSettings;
import tech.ydb.proto.query.YdbQuery.SnapshotModeSettings;
import tech.ydb.proto.query.YdbQuery.TransactionControl;
import tech.ydb.proto.query.YdbQuery.TransactionSettings;

/**
 * Runs a connection's queries, each on a session that does nothing else meanwhile. A session that
 * ended is replaced before the next query is sent, never to send a write again.
 */
final class Queries {
  private static final Optional<TransactionControl> IN_A_SNAPSHOT =
      Optional.of(
          TransactionControl.newBuilder()
              .setBeginTx(
                  TransactionSettings.newBuilder()
                      .setSnapshotReadOnly(SnapshotModeSettings.getDefaultInstance()))
              .setCommitTx(true)
              .build());

  private final Optional<PathPrefix> prefix;
  private final Transport transport;
  private final Backoff backoff;
  private final Patience patience;
  private final Outcomes outcomes;
  private final Deque<QuerySession> idle = new ConcurrentLinkedDeque<>();

  Queries(
      Optional<PathPrefix> prefix,
      Transport transport,
      Backoff backoff,
      Patience patience,
      Outcomes outcomes) {
    this.prefix = prefix;
    this.transport = transport;
    this.backoff = backoff;
    this.patience = patience;
    this.outcomes = outcomes;
  }

  WriteOutcome write(Query query, WriteKind kind, Results results) {
    QuerySession session = takeOrRefuse();
    try {
      return outcomes.of(
          kind,
          () ->
              patience.write(
                  kind, settings -> session.run(query, Optional.empty(), settings, results)));
    } finally {
      giveBack(session);
    }
  }

  /** Runs a query where YDB refuses a write, so that it may be repeated. */
  void read(Query query, Supplier<GrpcRequestSettings.Builder> settings, Results results)
      throws CallFailure {
    var _ =
        backoff.read(() -> {
          // An attempt that gets no session must not leave the answer to the one before it.
          results.clear();
          QuerySession session = take();
          try {
            session.read(query, IN_A_SNAPSHOT, settings.get(), results);
            return results;
          } finally {
            giveBack(session);
          }
        });
  }

  QueryTransaction begin() {
    return new QueryTransaction(takeOrRefuse(), outcomes, this::giveBack);
  }

  <T> T inOwnTransaction(int attempts, Function<QueryTransaction, T> work) {
    for (int attempt = 0; ; attempt++) {
      QueryTransaction transaction = begin();
      T result;
      try {
        result = work.apply(transaction);
      } finally {
        transaction.rollBack();
      }
      if (!transaction.worthRepeating()
          || attempt + 1 == attempts
          || !patience.waitAfter(attempt)) {
        return result;
      }
    }
  }

  private QuerySession takeOrRefuse() {
    try {
      return backoff.read(this::take);
    } catch (CallFailure failure) {
      throw failure.refusal(Reason.of("open a query session"));
    }
  }

  private QuerySession take() throws CallFailure {
    for (QuerySession session = idle.poll(); session != null; session = idle.poll()) {
      if (session.usable()) {
        return session;
      }
      session.close();
    }
    return QuerySession.open(transport, prefix);
  }

  /** Closing a session also ends whatever YDB still runs or holds in it. */
  private void giveBack(QuerySession session) {
    if (session.usable()) {
      idle.push(session);
    } else {
      session.close();
    }
  }
}
