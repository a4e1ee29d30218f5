package ptahydb.workbench.compare;

import java.util.List;
import java.util.Optional;
import ptahydb.wire.ComparisonCoverage;
import ptahydb.wire.ComparisonIdentity;
import ptahydb.wire.ComparisonState;
import ptahydb.wire.PlanFeaturesRequest;
import ptahydb.wire.PlanningChange;
import ptahydb.wire.ValueInput.Representation;
import ptahydb.workbench.schema.Features;
import ptahydb.workbench.schema.Key;

/**
 * The standalone objects of both sides, changed or not, for a service that has context kinds.
 *
 * @param inventory what a filtered read found outside its scope
 */
public record ObjectContext(Features desired, Features current, Optional<Features> inventory) {

  /** Of a rendering, which knows no database. */
  public static final ObjectContext NONE =
      new ObjectContext(
          nothing(Representation.DESIRED), nothing(Representation.OBSERVED), Optional.empty());

  public void addTo(PlanFeaturesRequest.Builder request, List<PlanningChange> everyChange) {
    request.setDesiredObjects(state(desired)).setCurrentObjects(state(current));
    inventory.ifPresent(outside -> request.setContextInventory(state(outside)));
    everyChange.stream()
        .map(change -> Key.of(change.getSubject()))
        .filter(key -> key.owningTable().isEmpty())
        .distinct()
        .sorted()
        .forEachOrdered(key -> request.addChangedSubjects(local(key.identity())));
  }

  private static ComparisonState state(Features features) {
    ComparisonState.Builder state = features.ofSchema().getObjects().toBuilder();
    state.getRecordsBuilderList().forEach(one -> one.setSubject(local(one.getSubject())));
    state
        .getCoverageBuilder()
        .getSubjectsBuilderList()
        .forEach(one -> one.setSubject(local(one.getSubject())));
    return state.build();
  }

  /** Here, and only here, Ptah leaves an empty database part out. */
  private static ComparisonIdentity local(ComparisonIdentity subject) {
    return subject.getDatabase().getSource().isEmpty()
        ? subject.toBuilder().clearDatabase().build()
        : subject;
  }

  private static Features nothing(Representation representation) {
    return new Features(representation, List.of(), ComparisonCoverage.getDefaultInstance());
  }
}
