package ptahydb.kernel.plan;

import static ptahydb.kernel.Reason.term;

import java.util.List;
import java.util.Optional;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Draft;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.model.Setting;

/**
 * What YDB does with one kind of subject that a table of settings cannot say. A refusal here need
 * not name the subject: its caller does.
 */
public interface FamilyRules<T> {
  Model<T> model();

  /** Refuses a declaration whose settings contradict each other or its subject, on any target. */
  default void validate(Subject subject, T declared) {}

  /** The value without the settings that its other settings make meaningless. */
  default T withoutIdle(T value) {
    return value;
  }

  /** The state YDB is in when it holds the value. */
  default T effective(T value) {
    return withoutIdle(model().shape().withDefaults(value));
  }

  /** An observation as a declaration of the same thing. */
  default T declared(T observed) {
    return model().shape().declared(observed);
  }

  /** Why no plan can tell what a declaration asks of a held value, if none can. */
  default Optional<Reason> whyUndecided(T held, T declared) {
    return Optional.empty();
  }

  /** The state a declaration leaves a held value in. */
  default T outcome(T held, T declared) {
    return effective(model().shape().over(effective(held), declared));
  }

  /** Whether a held value already is what a declaration asks for. */
  default boolean satisfies(T held, T declared) {
    return model().shape().differing(effective(held), outcome(held, declared)).isEmpty();
  }

  /** Whether two held values are one state. */
  default boolean same(T one, T other) {
    return model().shape().differing(effective(one), effective(other)).isEmpty();
  }

  /** The other families that {@link #checkDeclared} looks at. */
  default List<FamilyRules<?>> consults() {
    return List.of();
  }

  /** Refuses a declared object, changed or not, that needs what the plan would not leave. */
  default void checkDeclared(Subject subject, T declared, Surroundings around) {}

  /**
   * Whether a change of something else can affect an object that stays as it is. Every plan then
   * sees all such objects of the database.
   */
  default boolean assessedUnchanged() {
    return false;
  }

  /** Refuses a change that YDB cannot make, or not on this target. */
  default void check(Change<T> change, Capabilities target) {}

  /**
   * The YQL that makes the change, one statement each, without terminators. A facet that the
   * planner turns into operations of other families has none.
   */
  default List<String> statements(Subject subject, Change<T> change) {
    throw Refusal.invalid("no statement changes %s alone", term(model().noun()));
  }

  /** Why the statements would not do all that execution does, if they would not. */
  default Optional<Reason> whyNoText(Change<T> change) {
    return Optional.empty();
  }

  Hazard hazard(Change<T> change);

  /** What a value adds to the metric that its model counts {@code per: rule}. */
  default long count(T value) {
    throw new IllegalStateException(model().noun() + " has no rule to count by");
  }

  /** What the change writes. Settings count as a subject beside the one that has them. */
  default List<Effect> writes(Subject subject, Change<T> change) {
    Subject written =
        model().isWhole() ? subject : new Subject(model().kind(), subject.path(), subject.part());
    return List.of(new Effect(written, change.action()));
  }

  /** The declaration nearest to an earlier one that YDB reaches in place from a state. */
  default T nearest(T state, T earlier) {
    Draft<T> reachable = model().shape().edit(earlier);
    model().shape().settings().stream()
        .filter(setting -> setting.facts().alter() != Setting.Alter.IN_PLACE)
        .forEach(setting -> reachable.copy(setting, state));
    return reachable.build();
  }

  /** Why the way back from a drop does not create the object again, if it does not. */
  default Optional<Reason> whyNotAgain(T dropped) {
    return Optional.empty();
  }

  /** What the change destroys, so that undoing it brings back only the definition. */
  default Optional<Reason> irrecoverable(Change<T> change) {
    return hazard(change).loss();
  }

  /** What of an earlier state the nearest one lacks, in one sentence. */
  default Optional<Reason> unrestored(T earlier, T reached) {
    return Optional.of(model().shape().differing(earlier, reached))
        .filter(kept -> !kept.isEmpty())
        .map(kept -> Reason.of("YDB cannot take back the change of %s", Reason.list(kept)));
  }

  /** The objects that a value names. They are made before it and dropped after it. */
  default List<Need> needs(T value) {
    return List.of();
  }

  /** Those that a change must wait for, as the plan leaves them. */
  default List<Need> awaits(Change<T> change) {
    return change.after().map(this::needs).orElse(List.of());
  }

  /** The value with the paths it names spelled as a read of this database spells them. */
  default T within(String database, T value) {
    return value;
  }

  /** Adds a standalone family's steps to a plan: one for each change, unless they take more. */
  default void plan(JointPlan plan) {
    plan.changes(this).forEach(change -> plan.add(change.subject(), new Step(change)));
  }

  /** The action by which an operator has an object altered although it is as declared. */
  default Optional<String> forcedBy() {
    return Optional.empty();
  }

  /** The environment variables that the statements of a change name in place of a value. */
  default List<String> inputs(Change<T> change) {
    return List.of();
  }

  /** The setting that names the resource pool which a selection keeps with the object. */
  default Optional<Setting<T, String>> pool() {
    return Optional.empty();
  }
}
