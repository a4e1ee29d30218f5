package ptahydb.engine.family.replication;

import static java.util.stream.Collectors.joining;
import static ptahydb.kernel.Reason.name;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.generated.AsyncReplication;
import ptahydb.generated.ReplicaConsistency;
import ptahydb.generated.ReplicationItem;
import ptahydb.generated.SourceDatabase;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Draft;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Effect;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.JointPlan;
import ptahydb.kernel.plan.Need;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Yql;

/** What YDB does with an async replication that a table of settings cannot say. */
public final class ReplicationRules extends FollowerRules<AsyncReplication> {
  public static final ReplicationRules INSTANCE = new ReplicationRules();

  private ReplicationRules() {
    super(AsyncReplication.MODEL, AsyncReplication.STATE);
  }

  /** Where its replicas are: each a table, or a directory of them. */
  public static List<SchemePath> targets(AsyncReplication replication) {
    return replication.items().stream().map(item -> SchemePath.of(item.target())).toList();
  }

  @Override
  public List<Entry> read(Cursor in, Opening opening) {
    return FollowerSyntax.replication(in, opening);
  }

  /** That it has an item is checked on creation: Go adds them one by one, and YDB may hold none. */
  @Override
  public void validate(Subject subject, AsyncReplication replication) {
    if (replication.connectionString().isEmpty()) {
      throw Refusal.invalid("%s is required", AsyncReplication.CONNECTION_STRING);
    }
    Sources.validate(source(replication));
    if (replication.commitInterval().isPresent() && !isGlobal(replication)) {
      throw Refusal.invalid(
          "%s needs %s global",
          AsyncReplication.COMMIT_INTERVAL, AsyncReplication.CONSISTENCY_LEVEL);
    }
    Set<String> targets = new HashSet<>();
    for (ReplicationItem item : replication.items()) {
      Sources.validateRemote(ReplicationItem.SOURCE, item.source());
      Sources.validateRelative(ReplicationItem.TARGET, item.target());
      if (!targets.add(item.target())) {
        throw Refusal.invalid("two of its items have the target %s", name(item.target()));
      }
    }
  }

  private static boolean isGlobal(AsyncReplication replication) {
    return AsyncReplication.CONSISTENCY_LEVEL.resolvedIn(replication) == ReplicaConsistency.GLOBAL;
  }

  @Override
  public AsyncReplication withoutIdle(AsyncReplication replication) {
    SourceDatabase source = Sources.canonical(source(replication));
    Draft<AsyncReplication> draft = AsyncReplication.SHAPE.edit(with(replication, source));
    if (!isGlobal(replication)) {
      draft.clear(AsyncReplication.COMMIT_INTERVAL);
    }
    return draft
        .set(
            AsyncReplication.ITEMS,
            replication.items().stream()
                .map(item ->
                    new ReplicationItem(Sources.absolute(source, item.source()), item.target()))
                .sorted(Comparator.comparing(ReplicationItem::target))
                .toList())
        .build();
  }

  @Override
  public AsyncReplication outcome(AsyncReplication held, AsyncReplication declared) {
    AsyncReplication reached = super.outcome(held, declared);
    List<ReplicationItem> resolved = effective(held).items();
    return resolved.isEmpty() || resolveTo(reached.items(), resolved)
        ? AsyncReplication.SHAPE.edit(reached).set(AsyncReplication.ITEMS, resolved).build()
        : reached;
  }

  /** YDB describes a directory's item as one for each table, and none until it has found them. */
  private static boolean resolveTo(List<ReplicationItem> declared, List<ReplicationItem> held) {
    Set<ReplicationItem> wanted = Set.copyOf(declared);
    Set<ReplicationItem> used = new HashSet<>();
    for (ReplicationItem table : held) {
      Optional<ReplicationItem> item =
          enclosing(table).stream().filter(wanted::contains).findFirst();
      if (item.isEmpty()) {
        return false;
      }
      used.add(item.get());
    }
    return used.equals(wanted);
  }

  /** The item itself, and each item of a directory that would replicate it to the same place. */
  private static List<ReplicationItem> enclosing(ReplicationItem table) {
    List<ReplicationItem> items = new ArrayList<>(List.of(table));
    SchemePath source = SchemePath.of(table.source());
    SchemePath target = SchemePath.of(table.target());
    while (source.name().equals(target.name()) && !target.directory().isEmpty()) {
      items.add(new ReplicationItem(source.directory(), target.directory()));
      source = SchemePath.of(source.directory());
      target = SchemePath.of(target.directory());
    }
    return items;
  }

  @Override
  Reason byHand() {
    return Reason.of("drop it with DROP ASYNC REPLICATION ... CASCADE, which drops its replicas");
  }

  @Override
  public void check(Change<AsyncReplication> change, Capabilities target) {
    if (change instanceof Change.Create<AsyncReplication>(AsyncReplication declared)
        && declared.items().isEmpty()) {
      throw Refusal.invalid("it replicates no table; declare an item with a source and a target");
    }
    super.check(change, target);
  }

  @Override
  public List<String> statements(Subject subject, Change<AsyncReplication> change) {
    return List.of(
        model().statement(change.action().name(), subject.path())
            + switch (change) {
              case Change.Create<AsyncReplication>(AsyncReplication declared) ->
                  definition(declared);
              case Change.Alter<AsyncReplication>(
                      AsyncReplication held,
                      AsyncReplication declared) ->
                  Yql.clause("SET", Sources.changedYql(source(held), source(declared)));
              // Without CASCADE, the replicas of one that was not failed over stay read-only for
              // good.
              case Change.Drop<AsyncReplication>(AsyncReplication held) ->
                  isDone(held) ? "" : " CASCADE";
            });
  }

  private String definition(AsyncReplication declared) {
    return " FOR "
        + declared.items().stream()
            .map(item -> Yql.name(item.source()) + " AS " + Yql.name(item.target()))
            .collect(joining(", "))
        + Yql.clause(
            "WITH",
            joined(
                Sources.yql(source(declared)),
                declared
                    .consistencyLevel()
                    .map(level -> "CONSISTENCY_LEVEL = " + Yql.text(level.name()))
                    .orElse(""),
                AsyncReplication.SHAPE.upperCaseYql(
                    declared, List.of(AsyncReplication.COMMIT_INTERVAL))));
  }

  @Override
  public Hazard hazard(Change<AsyncReplication> change) {
    return switch (change) {
      case Change.Create<AsyncReplication> _ ->
          Hazard.additive("creates a replication and its replicas");
      case Change.Alter<AsyncReplication> _ ->
          Hazard.behavioral("changes how the replication reaches its source");
      case Change.Drop<AsyncReplication>(AsyncReplication held) ->
          isDone(held)
              ? Hazard.behavioral("drops a replication that was failed over; its tables stay")
              : Hazard.destructive("the replicas are dropped with their rows");
    };
  }

  @Override
  public Optional<Reason> whyNotAgain(AsyncReplication dropped) {
    if (isDone(dropped)) {
      return Optional.of(Reason.of("it was failed over, and its tables stayed as ordinary tables"));
    }
    return Optional.of(Reason.of("YDB had resolved none of its tables"))
        .filter(_ -> dropped.items().isEmpty());
  }

  /** Its replicas come and go with it, which orders a view over one. */
  @Override
  public List<Effect> writes(Subject subject, Change<AsyncReplication> change) {
    AsyncReplication replication = change.before().or(change::after).orElseThrow();
    List<Effect> writes = new ArrayList<>(super.writes(subject, change));
    if (!(change instanceof Change.Alter) && !isDone(replication)) {
      targets(replication)
          .forEach(target -> writes.add(new Effect(Subject.table(target), change.action())));
    }
    return writes;
  }

  /** A source is an absolute path, so it counts only where the connection names this database. */
  @Override
  public List<Need> needs(AsyncReplication replication) {
    Stream<Need> sources =
        effective(replication).items().stream().map(item -> Need.table(item.source()));
    return Stream.concat(Sources.secrets(source(replication)).stream(), sources).toList();
  }

  /**
   * Another server's database may have this one's name; what a kept one reads, its streams tell.
   */
  @Override
  public List<Need> awaits(Change<AsyncReplication> change) {
    return change instanceof Change.Alter<AsyncReplication> alter
        ? Sources.secrets(source(alter.declared()))
        : super.awaits(change);
  }

  @Override
  public void plan(JointPlan plan) {
    new ReplicaPlan(plan).addSteps();
  }
}
