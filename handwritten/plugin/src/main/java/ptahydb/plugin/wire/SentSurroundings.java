package ptahydb.plugin.wire;

import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.engine.Families;
import ptahydb.generated.Feature;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model.Placement;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Side;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.plan.Surroundings;
import ptahydb.wire.CompareModelsRequest;
import ptahydb.wire.ComparisonIdentity;
import ptahydb.wire.ComparisonParent;
import ptahydb.wire.ComparisonState;
import ptahydb.wire.PlanDeclarationsRequest;
import ptahydb.wire.PlanFeaturesRequest;
import ptahydb.wire.PlanningTable;
import ptahydb.wire.ValidationTable;

/** The surroundings as a comparison request or a planning request states them. */
public final class SentSurroundings implements Surroundings {
  private final Sides declared;
  private final Sides held;
  private final Sides elsewhere;
  private final Set<SchemePath> tables;
  private final String databasePath;

  /** A state is indexed once for each family, since a rule asks once for each of its objects. */
  private static final class Sides {
    private final ComparisonState state;
    private final Representation representation;
    private final Map<FamilyRules<?>, Side<?>> indexed = new HashMap<>();

    Sides(ComparisonState state, Representation representation) {
      this.state = state;
      this.representation = representation;
    }

    @SuppressWarnings("unchecked") // A family's rules are the key of a side of its own type.
    <T> Side<T> of(FamilyRules<T> rules) {
      return (Side<T>)
          indexed.computeIfAbsent(rules, _ -> new ComparedSide<>(rules, state, representation));
    }
  }

  private SentSurroundings(
      ComparisonState declared,
      ComparisonState held,
      ComparisonState elsewhere,
      Stream<ComparisonIdentity> relations,
      String databasePath) {
    this.declared = new Sides(declared, Representation.DESIRED);
    this.held = new Sides(held, Representation.OBSERVED);
    this.elsewhere = new Sides(elsewhere, Representation.OBSERVED);
    this.tables =
        relations
            .filter(relation -> relation.getKind().equals(Subject.TABLE))
            .map(table -> Identities.subject(table).path())
            .collect(toSet());
    this.databasePath = databasePath;
  }

  public static Surroundings of(PlanFeaturesRequest request) {
    var held = request.getCurrentObjects().toBuilder();
    request
        .getTablesList()
        .forEach(table ->
            held.addAllRecords(table.getCurrent().getFeatures().getFacets().getRecordsList()));
    return new SentSurroundings(
        request.getDesiredObjects(),
        held.build(),
        request.getContextInventory(),
        request.getTablesList().stream()
            .filter(PlanningTable::hasDesired)
            .map(PlanningTable::getSubject),
        request.getDatabasePath());
  }

  /** Nothing is held. The request names no database, but a value that was read from one does. */
  public static Surroundings of(PlanDeclarationsRequest request) {
    return new SentSurroundings(
        ComparisonState.newBuilder().addAllRecords(request.getObjectsList()).build(),
        ComparisonState.getDefaultInstance(),
        ComparisonState.getDefaultInstance(),
        request.getTablesList().stream().map(ValidationTable::getSubject),
        request.getObjectsList().stream()
            .map(object -> object.getValue().getValue().getContext().getDatabase())
            .max(Comparator.naturalOrder())
            .orElse(""));
  }

  public static Surroundings of(CompareModelsRequest request) {
    var declared = request.getDesired().toBuilder().addAllRecords(request.getDeclaredFacetsList());
    // The declared facets come without coverage: a host that sends them sends them all.
    if (request.getTargetFeaturesList().contains(Feature.MODELS_DECLARED_FACETS.key())) {
      for (FamilyRules<?> facet : Families.consulted(Placement.FACET)) {
        declared
            .getCoverageBuilder()
            .addKindsBuilder()
            .setModel(ValueModels.of(facet, Representation.DESIRED))
            .addSourcesBuilder()
            .setOutside(ModelCoverages.COMPLETE);
      }
    }
    return new SentSurroundings(
        declared.build(),
        request.getCurrent().toBuilder().mergeFrom(request.getCurrentContext()).build(),
        ComparisonState.getDefaultInstance(),
        Stream.concat(
            request.getDeclaredRelationsList().stream(),
            request.getParentsList().stream()
                .filter(ComparisonParent::getDesired)
                .map(ComparisonParent::getSubject)),
        request.getDatabasePath());
  }

  @Override
  public <T> Side<T> declared(FamilyRules<T> rules) {
    return declared.of(rules);
  }

  @Override
  public <T> Side<T> held(FamilyRules<T> rules) {
    return held.of(rules);
  }

  @Override
  public <T> Side<T> heldElsewhere(FamilyRules<T> rules) {
    return elsewhere.of(rules);
  }

  @Override
  public Set<SchemePath> declaredTables() {
    return tables;
  }

  @Override
  public String databasePath() {
    return databasePath;
  }
}
