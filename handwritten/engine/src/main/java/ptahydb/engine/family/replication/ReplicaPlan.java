package ptahydb.engine.family.replication;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ptahydb.engine.plan.Needs;
import ptahydb.generated.AsyncReplication;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.JointPlan;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Step;
import ptahydb.kernel.plan.Subject;

/** Plans the replications, and keeps every other writer of the plan away from their replicas. */
final class ReplicaPlan {
  private static final ReplicationRules RULES = ReplicationRules.INSTANCE;

  private final JointPlan plan;

  /** The steps of other families that create or drop something at a path. */
  private final PathIndex<Integer> arrivals = new PathIndex<>();

  private final PathIndex<Integer> departures = new PathIndex<>();

  private final PathIndex<Subject> tables = new PathIndex<>();

  /** The targets of the replications that run after the plan. */
  private final PathIndex<Subject> replicas = new PathIndex<>();

  /** The steps that drop replicas. */
  private final PathIndex<Integer> cascades = new PathIndex<>();

  ReplicaPlan(JointPlan plan) {
    this.plan = plan;
  }

  void addSteps() {
    List<Operation<AsyncReplication>> changes = plan.changes(RULES);
    Map<Subject, AsyncReplication> kept = RULES.kept(plan.around(), changes);
    if (changes.isEmpty() && kept.isEmpty()) {
      return;
    }
    index();
    for (Operation<AsyncReplication> operation : changes) {
      if (operation.change() instanceof Change.Drop<AsyncReplication>(AsyncReplication held)) {

        drop(operation, held);
      }
    }
    kept.forEach(this::keep);
    for (Operation<AsyncReplication> operation : changes) {
      switch (operation.change()) {
        case Change.Create<AsyncReplication>(AsyncReplication declared) ->
            create(operation, declared);
        case Change.Alter<AsyncReplication> _ -> plan.add(operation.subject(), new Step(operation));
        case Change.Drop<AsyncReplication> _ -> {}
      }
    }
  }

  private void index() {
    plan.around().declaredTables().forEach(path -> tables.put(path, Subject.table(path)));
    for (int step = 0; step < plan.steps().size(); step++) {
      Operation<?> operation = plan.steps().get(step).operation();
      if (operation.occupiesPath()
          && !operation.rules().model().isDatabaseWide()
          && !(operation.change() instanceof Change.Alter)) {
        (operation.change() instanceof Change.Create ? arrivals : departures)
            .put(operation.subject().path(), step);
      }
    }
  }

  private Subject subject(int step) {
    return plan.steps().get(step).operation().subject();
  }

  private void drop(Operation<AsyncReplication> operation, AsyncReplication held) {
    int step = plan.add(operation.subject(), new Step(operation));
    if (RULES.isDone(held)) {
      return;
    }
    for (SchemePath target : ReplicationRules.targets(held)) {
      for (Subject table : tables.within(target)) {
        throw Refusal.unsupported(
            "%s is a replica of %s, which the plan drops with its replicas; to keep the table, first fail over with ALTER ASYNC REPLICATION ... SET (STATE = 'DONE', FAILOVER_MODE = 'FORCE')",
            table, operation.subject());
      }
      cascades.put(target, step);
    }
  }

  private void keep(Subject replication, AsyncReplication held) {
    for (SchemePath target : ReplicationRules.targets(held)) {
      if (RULES.isDone(held)) {
        for (int step : departures.within(target)) {
          throw Refusal.unsupported(
              "the plan drops %s, which %s left when it was failed over; declare the table, or remove the replication from the schema too",
              subject(step), replication);
        }
      } else {
        for (int step : arrivals.overlapping(target)) {
          throw Refusal.unsupported(
              "%s is in the way of a replica of %s", subject(step), replication);
        }
        replicas.put(target, replication);
      }
    }
  }

  /** YDB takes a replication over anything, and then fails or writes another's replica. */
  private void create(Operation<AsyncReplication> operation, AsyncReplication declared) {
    Subject replication = operation.subject();
    int step = plan.add(replication, new Step(operation));
    for (SchemePath target : ReplicationRules.targets(declared)) {
      List<Subject> inTheWay = new ArrayList<>(tables.overlapping(target));
      arrivals.overlapping(target).forEach(arrival -> inTheWay.add(subject(arrival)));
      departures.overlapping(target).stream()
          .map(this::subject)
          .filter(gone -> gone.kind().equals(Subject.TABLE))
          .forEach(inTheWay::add);
      for (Subject other : inTheWay) {
        throw Refusal.unsupported(
            "%s: %s stands where its target %s is to be; if the plan drops it, apply that drop first",
            replication, other, target);
      }
      for (Subject other : replicas.overlapping(target)) {
        throw Refusal.unsupported(
            "%s: its target %s lies at, above or below a target of %s", replication, target, other);
      }
      Stream.concat(departures.overlapping(target).stream(), cascades.overlapping(target).stream())
          .forEach(drop -> plan.order(drop, step));
    }
    ReplicationRules.targets(declared).forEach(target -> replicas.put(target, replication));
    // A directory's tables are looked for once, so one that comes later gets no replica.
    for (Subject source : Needs.resolve(RULES.needs(declared), plan.around().databasePath())) {
      arrivals.within(source.path()).forEach(arrival -> plan.order(arrival, step));
    }
  }
}
