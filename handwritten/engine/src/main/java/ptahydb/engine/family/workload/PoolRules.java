package ptahydb.engine.family.workload;

import java.util.List;
import java.util.Optional;
import ptahydb.engine.source.yql.Settings;
import ptahydb.engine.source.yql.YqlForm;
import ptahydb.generated.ResourcePool;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.model.Shape;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.JointPlan;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.Yql;

/** A resource pool. The one named default is YDB's own: it is altered, never created or dropped. */
public final class PoolRules extends WorkloadRules<ResourcePool> implements YqlForm {

  public static final PoolRules INSTANCE = new PoolRules();

  static final Subject DEFAULT = named("default");

  private static final Shape<ResourcePool> SHAPE = ResourcePool.SHAPE;

  /** How YDB spells no limit. */
  private static final String UNLIMITED = "-1";

  private PoolRules() {}

  public static Subject named(String name) {
    return Subject.object(ResourcePool.MODEL.kind(), new SchemePath("", name));
  }

  public static boolean isDefault(Token name) {
    return name.isName() && name.value().map(PoolRules::named).equals(Optional.of(DEFAULT));
  }

  @Override
  public Model<ResourcePool> model() {
    return ResourcePool.MODEL;
  }

  @Override
  public void validate(Subject subject, ResourcePool pool) {
    boolean admitsFew =
        pool.concurrentQueryLimit().isPresent() || pool.databaseLoadCpuThreshold().isPresent();
    if (admitsFew && subject.equals(DEFAULT)) {
      throw Refusal.invalid(
          "YDB keeps it unlimited, and takes neither %s nor %s",
          ResourcePool.CONCURRENT_QUERY_LIMIT, ResourcePool.DATABASE_LOAD_CPU_THRESHOLD);
    }
    if (!admitsFew && pool.queueSize().isPresent()) {
      throw Refusal.invalid(
          "%s needs %s or %s beside it",
          ResourcePool.QUEUE_SIZE,
          ResourcePool.CONCURRENT_QUERY_LIMIT,
          ResourcePool.DATABASE_LOAD_CPU_THRESHOLD);
    }
  }

  @Override
  public List<Entry> read(Cursor in, Opening opening) {
    return (in.accept("SET") ? Settings.list(in) : Settings.with(in))
        .stream()
            .filter(entry ->
                SHAPE.setting(entry.key()).isEmpty()
                    || !(entry.value() instanceof Declaration.Scalar(var form, var text, _)
                        && form == Declaration.Form.TEXT
                        && text.equals(UNLIMITED)))
            .toList();
  }

  /** The classifiers' rules plan both kinds, as one sequence. */
  @Override
  public void plan(JointPlan plan) {}

  /** A change as YDB can make it: the default pool comes and goes by its settings alone. */
  Optional<Operation<ResourcePool>> feasible(Operation<ResourcePool> operation) {
    if (!operation.subject().equals(DEFAULT)) {
      return Optional.of(operation);
    }
    ResourcePool held = operation.change().before().orElseGet(SHAPE::empty);
    ResourcePool declared = operation.change().after().orElseGet(SHAPE::empty);
    return Optional.of(new Operation<>(this, DEFAULT, new Change.Alter<>(held, declared)))
        .filter(_ -> !same(held, declared));
  }

  @Override
  public List<String> statements(Subject subject, Change<ResourcePool> change) {
    if (subject.equals(DEFAULT) && !(change instanceof Change.Alter)) {
      throw Refusal.invalid(
          "%s is YDB's own; without it, every query of the database fails", subject);
    }
    return List.of(
        switch (change) {
          case Change.Create<ResourcePool>(ResourcePool pool) -> {
            // WITH needs an option.
            String stated = SHAPE.upperCaseYql(pool, SHAPE.declarable());
            yield model().statement("CREATE", subject.path())
                + Yql.clause(
                    "WITH",
                    stated.isEmpty() ? "CONCURRENT_QUERY_LIMIT = \"" + UNLIMITED + "\"" : stated);
          }
          case Change.Alter<ResourcePool>(ResourcePool held, ResourcePool pool) ->
              alter(subject, held, pool, SHAPE.differing(held, pool));
          case Change.Drop<ResourcePool> _ -> model().statement("DROP", subject.path());
        });
  }

  @Override
  public Hazard hazard(Change<ResourcePool> change) {
    return change instanceof Change.Create
        ? Hazard.additive("creates a resource pool")
        : Hazard.behavioral("changes the limits that queries run under");
  }
}
