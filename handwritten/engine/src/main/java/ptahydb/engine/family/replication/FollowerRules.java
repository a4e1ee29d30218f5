package ptahydb.engine.family.replication;

import static java.util.stream.Collectors.joining;
import static ptahydb.kernel.Reason.term;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.engine.source.yql.YqlForm;
import ptahydb.generated.FollowerState;
import ptahydb.generated.SourceDatabase;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.plan.Surroundings;

/**
 * What async replications and transfers share: a connection that changes only while they are
 * paused, and a state that no plan changes.
 */
public abstract sealed class FollowerRules<T> implements FamilyRules<T>, YqlForm
    permits ReplicationRules, TransferRules {
  private final Model<T> model;
  private final Setting<T, FollowerState> state;

  FollowerRules(Model<T> model, Setting<T, FollowerState> state) {
    this.model = model;
    this.state = state;
  }

  @Override
  public Model<T> model() {
    return model;
  }

  final SourceDatabase source(T value) {
    return SourceDatabase.SHAPE.from(model.shape(), value);
  }

  public final T with(T value, SourceDatabase source) {
    return model.shape().with(value, SourceDatabase.SHAPE, source);
  }

  /** Whether it was failed over, after which it follows nothing. */
  public final boolean isDone(T value) {
    return state.in(value).equals(Optional.of(FollowerState.DONE));
  }

  @Override
  public boolean assessedUnchanged() {
    return true;
  }

  @Override
  public T outcome(T held, T declared) {
    return model.shape().edit(FamilyRules.super.outcome(held, declared)).copy(state, held).build();
  }

  /** A drop that was planned with CASCADE must not meet tables that a failover has made live. */
  @Override
  public boolean same(T one, T other) {
    return FamilyRules.super.same(one, other) && isDone(one) == isDone(other);
  }

  /** Those that the database holds, in any directory, and that these changes do not drop. */
  final Map<Subject, T> kept(Surroundings around, List<? extends Operation<?>> changes) {
    Map<Subject, T> kept = new LinkedHashMap<>(around.held(this).values());
    kept.putAll(around.heldElsewhere(this).values());
    changes.stream()
        .filter(operation -> operation.change() instanceof Change.Drop)
        .forEach(drop -> kept.remove(drop.subject()));
    return kept;
  }

  /** What dropping the object by hand costs. */
  abstract Reason byHand();

  @Override
  public void check(Change<T> change, Capabilities target) {
    if (!(change instanceof Change.Alter<T>(T held, T declared))) {
      return;
    }
    List<Setting<T, ?>> fixed =
        model.shape().differing(effective(held), outcome(held, declared)).stream()
            .filter(setting -> setting.facts().alter() == Setting.Alter.REFUSE)
            .toList();
    if (!fixed.isEmpty()) {
      throw Refusal.unsupported(
          "YDB cannot change %s in place; %s, and plan again", Reason.list(fixed), byHand());
    }
    if (Sources.changedYql(source(held), source(declared)).isEmpty()) {
      return;
    }
    if (isDone(held)) {
      throw Refusal.unsupported(
          "it was failed over, so its connection no longer applies; remove it from the schema");
    }
    if (Sources.signsIn(source(held)) && !Sources.signsIn(source(declared))) {
      throw Refusal.unsupported("it holds a credential, and no statement takes one away");
    }
    if (!state.in(held).equals(Optional.of(FollowerState.PAUSED))) {
      throw Refusal.precondition(
          "YDB changes a connection or a credential only while it is paused; pause it with ALTER %s ... SET (STATE = 'PAUSED'), apply, and resume it with SET (STATE = 'StandBy')",
          term(model.standalone().orElseThrow().keywords()));
    }
  }

  /** A credential that a change added stays. */
  @Override
  public T nearest(T state, T earlier) {
    T reachable = FamilyRules.super.nearest(state, earlier);
    if (Sources.signsIn(source(earlier))) {
      return reachable;
    }
    return with(
        reachable,
        SourceDatabase.SHAPE
            .edit(source(state))
            .copy(SourceDatabase.CONNECTION_STRING, source(earlier))
            .build());
  }

  static String joined(String... settings) {
    return Stream.of(settings).filter(setting -> !setting.isEmpty()).collect(joining(", "));
  }
}
