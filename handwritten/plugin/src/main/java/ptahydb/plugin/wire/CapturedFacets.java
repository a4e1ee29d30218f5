package ptahydb.plugin.wire;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ptahydb.engine.table.Facets;
import ptahydb.engine.table.RemainderRules;
import ptahydb.kernel.Reason;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.ComparisonState;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.ObservedTable;

/** The facets that the host captured with one side of a table. */
public final class CapturedFacets implements Facets {
  private final ComparisonState state;
  private final Representation representation;
  private final Optional<CapturedFacets> otherwise;
  private final List<Operation<?>> changes;
  private final Map<FamilyRules<?>, ComparedSide<?>> sides = new HashMap<>();

  private CapturedFacets(
      ComparisonState state,
      Representation representation,
      Optional<CapturedFacets> otherwise,
      List<Operation<?>> changes) {
    this.state = state;
    this.representation = representation;
    this.otherwise = otherwise;
    this.changes = changes;
  }

  /** A change's own operands come first: in a reverse plan, only they say what YDB can reach. */
  public static CapturedFacets held(ObservedTable table, List<Operation<?>> changes) {
    return new CapturedFacets(
        table.getFeatures().getFacets(), Representation.OBSERVED, Optional.empty(), changes);
  }

  /** What a source does not speak for is as the table holds it. */
  public static CapturedFacets declared(
      DeclaredTable table, ObservedTable held, List<Operation<?>> changes) {
    return new CapturedFacets(
        table.getFeatures().getFacets(),
        Representation.DESIRED,
        Optional.of(held(held, List.of())),
        changes);
  }

  @Override
  @SuppressWarnings("unchecked") // An operation's change is of its own rules' record.
  public <T> Optional<T> of(FamilyRules<T> rules, Subject owner) {
    ComparedSide<T> side = side(rules);
    for (Operation<?> operation : changes) {
      if (operation.rules().equals(rules) && operation.subject().equals(owner)) {
        var change = (Change<T>) operation.change();
        // A reverse names only what changed, and an index that is built anew needs the rest too.
        return representation == Representation.DESIRED
            ? change
                .after()
                .map(after -> rules.model().shape().over(side.value(owner).orElse(after), after))
            : change.before();
      }
    }
    return side.value(owner)
        .or(() ->
            otherwise
                .filter(held ->
                    held.side(rules).record(owner).isPresent()
                        && side.known(owner) instanceof Known.Unread)
                .flatMap(held -> held.of(rules, owner))
                .map(rules::declared));
  }

  /** As {@link #of}, but tells a facet that is absent from one that was not read. */
  public <T> Known<T> known(FamilyRules<T> rules, Subject owner) {
    return of(rules, owner)
        .<Known<T>>map(Known.Present::new)
        .orElseGet(() -> side(rules).known(owner));
  }

  /** What a read marked as beyond every model. */
  public Optional<Reason> remainder(Subject table) {
    var side = side(RemainderRules.OF_TABLE);
    return side.disclaimed().contains(table)
            && side.known(table) instanceof Known.Unread<?>(Reason why)
        ? Optional.of(why)
        : Optional.empty();
  }

  @SuppressWarnings("unchecked") // The map pairs each family with the side of its own record.
  private <T> ComparedSide<T> side(FamilyRules<T> rules) {
    return (ComparedSide<T>)
        sides.computeIfAbsent(rules, _ -> new ComparedSide<>(rules, state, representation));
  }
}
