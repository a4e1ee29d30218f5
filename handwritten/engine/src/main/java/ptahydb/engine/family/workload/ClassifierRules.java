package ptahydb.engine.family.workload;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.generated.Classifier;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.model.Shape;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.JointPlan;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Step;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.plan.Surroundings;
import ptahydb.kernel.yql.Yql;

/** A classifier. YDB keeps one to a rank, and checks that at every statement. */
public final class ClassifierRules extends WorkloadRules<Classifier> {

  public static final ClassifierRules INSTANCE = new ClassifierRules();

  private static final Shape<Classifier> SHAPE = Classifier.SHAPE;

  private ClassifierRules() {}

  @Override
  public Model<Classifier> model() {
    return Classifier.MODEL;
  }

  @Override
  public void validate(Subject subject, Classifier classifier) {
    Refusal.checking(
        Classifier.RESOURCE_POOL, () -> SchemePath.validateElement(classifier.resourcePool()));
  }

  @Override
  public Optional<Setting<Classifier, String>> pool() {
    return Optional.of(Classifier.RESOURCE_POOL);
  }

  /** Classifiers go, pools go, pools come and change, classifiers change, classifiers come. */
  @Override
  public void plan(JointPlan plan) {
    List<Operation<Classifier>> changes = plan.changes(this);
    refuseSharedRanks(plan.around(), changes);
    if (plan.occasion().rendering()) {
      changes.forEach(change -> requireDeclaredPool(plan.around(), change));
    }
    List<Operation<?>> sequence = new ArrayList<>(withoutTrades(changes));
    plan.changes(PoolRules.INSTANCE)
        .forEach(pool -> PoolRules.INSTANCE.feasible(pool).ifPresent(sequence::add));
    sequence.sort(Comparator.comparingInt(ClassifierRules::turn));
    for (int i = 0; i < sequence.size(); i++) {
      int step =
          plan.add(sequence.get(i).subject(), new Step(sequence.get(i)).timed(Step.Timing.LAST));
      if (i > 0) {
        plan.order(step - 1, step);
      }
    }
  }

  private static int turn(Operation<?> operation) {
    boolean pool = operation.rules() instanceof PoolRules;
    return switch (operation.change()) {
      case Change.Drop<?> _ -> pool ? 1 : 0;
      case Change.Alter<?> _ -> pool ? 2 : 3;
      case Change.Create<?> _ -> pool ? 2 : 4;
    };
  }

  /** One that takes the rank which another is yet to leave is dropped first, and created last. */
  private List<Operation<Classifier>> withoutTrades(List<Operation<Classifier>> changes) {
    Set<Long> left = new HashSet<>();
    for (Operation<Classifier> change : changes) {
      if (change.change() instanceof Change.Alter<Classifier>(var held, var declared)
          && held.rank() != declared.rank()) {
        left.add(held.rank());
      }
    }
    return changes.stream()
        .flatMap(change ->
            change.change() instanceof Change.Alter<Classifier>(var held, var declared)
                    && left.contains(declared.rank())
                ? Stream.of(
                    new Operation<>(this, change.subject(), new Change.Drop<>(held)),
                    new Operation<>(this, change.subject(), new Change.Create<>(declared)))
                : Stream.of(change))
        .toList();
  }

  private void refuseSharedRanks(Surroundings around, List<Operation<Classifier>> changes) {
    Map<Long, Subject> holders = new HashMap<>();
    around.held(this).values().forEach((subject, held) -> holders.put(held.rank(), subject));
    changes.forEach(
        change -> change.change().before().ifPresent(held -> holders.remove(held.rank())));
    for (Operation<Classifier> change : changes) {
      Optional<Long> rank = change.change().after().map(Classifier::rank);
      Subject other = rank.isPresent() ? holders.put(rank.get(), change.subject()) : null;
      if (other != null) {
        throw Refusal.invalid(
            "%s and %s would share rank %s, and YDB keeps one classifier to a rank",
            other, change.subject(), Reason.number(rank.orElseThrow()));
      }
    }
  }

  private static void requireDeclaredPool(Surroundings around, Operation<Classifier> creation) {
    Subject pool = PoolRules.named(creation.change().after().orElseThrow().resourcePool());
    if (!pool.equals(PoolRules.DEFAULT)
        && !(around.declared(PoolRules.INSTANCE).known(pool) instanceof Known.Present)) {
      throw Refusal.invalid(
          "%s names %s, which is not declared; YDB would run its queries in the default pool, and not say so",
          creation.subject(), pool);
    }
  }

  @Override
  public List<String> statements(Subject subject, Change<Classifier> change) {
    return List.of(
        change instanceof Change.Alter<Classifier>(var held, var declared)
            ? alter(subject, held, declared, SHAPE.declarable())
            : model().statement(change.action().name(), subject.path())
                + Yql.clause(
                    "WITH",
                    change
                        .after()
                        .map(it -> SHAPE.upperCaseYql(it, SHAPE.declarable()))
                        .orElse("")));
  }

  @Override
  public Hazard hazard(Change<Classifier> change) {
    return Hazard.behavioral("changes which resource pool queries run in");
  }
}
