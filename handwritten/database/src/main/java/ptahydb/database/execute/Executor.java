package ptahydb.database.execute;

import io.grpc.Context;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ptahydb.database.connection.Query;
import ptahydb.database.connection.QueryTransaction;
import ptahydb.database.connection.Results;
import ptahydb.database.connection.TimeLimit;
import ptahydb.database.connection.WriteKind;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.database.execute.BatchResult.Cause;
import ptahydb.database.execute.BatchResult.Fate;
import ptahydb.database.execute.BatchResult.Stop;
import ptahydb.database.session.Session;
import ptahydb.engine.script.Inputs;
import ptahydb.engine.script.QueryKind;
import ptahydb.engine.source.yql.CommentStatement;
import ptahydb.engine.source.yql.NodeStatement;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.plan.Operation;

/** Runs a batch in order, after checking all of it, and stops at the first unit not confirmed. */
public final class Executor {
  private final Session session;
  private final Inputs inputs;
  private final OperationRunner runner;
  private final Optional<QueryTransaction> transaction;

  private Executor(Session session, Optional<QueryTransaction> transaction, Inputs inputs) {
    this.inputs = inputs;
    this.session = session;
    this.transaction = transaction;
    runner = new OperationRunner(session, inputs);
  }

  /**
   * Runs a batch. What was refused before a write is a result too.
   *
   * @param transactionId empty for none
   * @param timeout for each unit; zero for none
   */
  public static BatchResult run(
      Session session, String transactionId, List<Unit> units, Duration timeout, Inputs inputs) {
    try {
      Optional<Reason> escape = session.realm().flatMap(realm -> RealmEscapes.first(realm, units));
      if (escape.isPresent()) {
        return new BatchResult(
            0, Optional.of(new Stop(Fate.NOT_SENT, Cause.REALM_ESCAPE, escape.get())));
      }
      return session
          .transactions()
          .within(
              transactionId,
              transaction -> new Executor(session, transaction, inputs).run(units, timeout));
    } catch (Refusal refusal) {
      return BatchResult.notSent(0, refusal);
    }
  }

  private BatchResult run(List<Unit> units, Duration timeout) {
    if (transaction.isEmpty()) {
      session.transactions().requireNoneOpen();
    }
    List<Operation<?>> operations =
        units.stream()
            .<Operation<?>>flatMap(unit ->
                unit instanceof Unit.Planned(Operation<?> operation)
                    ? Stream.of(operation)
                    : Stream.empty())
            .toList();
    runner.checkBases(operations);
    List<Supplier<WriteOutcome>> prepared = units.stream().map(this::prepare).toList();
    runner.checkDependents(operations);
    int applied = 0;
    try {
      for (Supplier<WriteOutcome> unit : prepared) {
        if (Context.current().isCancelled()) {
          throw Refusal.precondition("the run was cancelled");
        }
        var limit = new TimeLimit(timeout);
        switch (limit.over(unit)) {
          case WriteOutcome.Applied _ -> applied++;
          case WriteOutcome.Refused refused -> {
            return stopped(applied, Fate.REFUSED, limit, refused.reason());
          }
          case WriteOutcome.Unknown unknown -> {
            return stopped(applied, Fate.UNKNOWN, limit, unknown.reason());
          }
        }
      }
      return BatchResult.complete(applied);
    } catch (Refusal refusal) {
      return BatchResult.notSent(applied, refusal);
    }
  }

  private BatchResult stopped(int applied, Fate fate, TimeLimit limit, Reason reason) {
    boolean conflict = transaction.filter(QueryTransaction::conflicted).isPresent();
    Stop stop =
        limit.ranOut()
            ? new Stop(
                fate,
                Cause.STATEMENT_TIMEOUT,
                Reason.of("the statement timeout ran out: %s", reason))
            : new Stop(fate, conflict ? Cause.CONFLICT : Cause.OTHER, reason);
    return new BatchResult(applied, Optional.of(stop));
  }

  private Supplier<WriteOutcome> prepare(Unit unit) {
    return switch (unit) {
      case Unit.Planned(Operation<?> operation) -> {
        requireNoTransaction();
        operation.check(session.capabilities());
        inputs.require(operation.inputs());
        runner.preflight(operation);
        yield () -> runner.run(operation);
      }
      case Unit.Text(Query query, Results results) when CommentStatement.isIn(query.yql()) -> {
        requireNoTransaction();
        yield runner
            .commonUnits()
            .commented(
                query.yql(),
                other -> prepare(new Unit.Text(new Query(other, query.parameters()), results)));
      }
      case Unit.Text(Query query, Results results) ->
          NodeStatement.in(query.yql()).map(this::prepare).orElseGet(() -> prepare(query, results));
    };
  }

  private Supplier<WriteOutcome> prepare(NodeStatement statement) {
    requireNoTransaction();
    return new NodeUnit(session, runner, statement)::run;
  }

  private Supplier<WriteOutcome> prepare(Query query, Results results) {
    QueryKind kind = QueryKind.of(query.yql());
    if (kind == QueryKind.EMPTY) {
      // YDB fails a query that holds only comments.
      return WriteOutcome.Applied::new;
    }
    if (kind != QueryKind.DATA && kind != QueryKind.DATA_UNLESS_CALLED) {
      requireNoTransaction();
    }
    var bound = new Query(inputs.bind(query.yql()), query.parameters());
    Supplier<WriteOutcome> write =
        transaction.isPresent()
            ? () -> transaction.get().run(bound, results)
            : () -> session.connection().execute(bound, writeKind(kind), results);
    Supplier<WriteOutcome> guarded = () -> session.guard().write(write);
    if (kind == QueryKind.SCHEME) {
      return runner.commonUnits().checked(query.yql(), guarded);
    }
    if (kind != QueryKind.DATA) {
      runner.coming.addUnknown();
    }
    return guarded;
  }

  private static WriteKind writeKind(QueryKind kind) {
    return switch (kind) {
      case EMPTY, DATA, ANALYZE -> WriteKind.DATA;
      case SCHEME -> WriteKind.SCHEME_CHANGE;
      case STEPWISE, DATA_UNLESS_CALLED -> WriteKind.STEPWISE;
    };
  }

  private void requireNoTransaction() {
    if (transaction.isPresent()) {
      throw Refusal.precondition(
          "a transaction takes only data statements: YDB runs a schema change, a BATCH and a COMMIT outside one");
    }
  }
}
