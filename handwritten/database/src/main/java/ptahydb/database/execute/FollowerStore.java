package ptahydb.database.execute;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.database.describe.ObjectReader;
import ptahydb.engine.common.ViewQuery;
import ptahydb.engine.family.replication.ReplicationRules;
import ptahydb.generated.AsyncReplication;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.ydb.scheme.Entry;

/** A replication or a transfer, which only a service that a server may leave out can describe. */
class FollowerStore<T> extends StandaloneStore<T> {
  private final ObjectReader<T> reader;

  FollowerStore(Scheme scheme, FamilyRules<T> rules) {
    super(scheme, ObjectReader.of(rules));
    reader = ObjectReader.of(rules);
  }

  /** What cannot be read back is not created, since no later plan could tell that it exists. */
  @Override
  public void preflight(Operation<T> operation) {
    if (operation.change() instanceof Change.Create
        && reader.read(scheme.session(), operation.subject()).orElse(null)
            instanceof Known.Unread<T>(Reason why)) {
      throw Refusal.precondition("%s", why);
    }
  }

  /** YDB creates the replicas some time after the statement has returned. */
  static final class Replications extends FollowerStore<AsyncReplication> {
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);

    /** The replications that this batch has created, by each target that it has not waited for. */
    private final Map<SchemePath, Subject> pending = new HashMap<>();

    Replications(Scheme scheme) {
      super(scheme, ReplicationRules.INSTANCE);
    }

    @Override
    public Runnable prepare(Operation<AsyncReplication> operation) {
      if (operation.change()
          instanceof Change.Create<AsyncReplication>(AsyncReplication declared)) {
        for (SchemePath target : ReplicationRules.targets(declared)) {
          if (scheme
              .connection()
              .describePath(scheme.absolute(target))
              .filter(entry -> entry.getType() != Entry.Type.DIRECTORY)
              .isPresent()) {
            throw Refusal.precondition("its target %s is taken", target);
          }
          pending.put(target, operation.subject());
        }
      }
      return super.prepare(operation);
    }

    /** Waits for each new replica that the query of a later view of the batch reads. */
    void awaitNamedIn(String yql) {
      ViewQuery.sources(yql)
          .forEach(
              source -> await(SchemePath.of(SchemePath.within(scheme.session().root(), source))));
    }

    private void await(SchemePath table) {
      Optional<Subject> replication =
          Stream.concat(Stream.of(table), table.ancestors().stream())
              .flatMap(target -> Stream.ofNullable(pending.get(target)))
              .findFirst();
      if (replication.isPresent()
          && scheme
              .connection()
              .await(LONGEST_WAIT, () -> scheme.connection().describeTable(scheme.absolute(table)))
              .isEmpty()) {
        throw Refusal.precondition(
            "ydb.replica-tables-not-created: %s has not created its replica %s within two minutes; see its state, and apply again",
            replication.get(), table);
      }
    }
  }
}
