package ptahydb.plugin.rpc;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import ptahydb.engine.Families;
import ptahydb.engine.ReleaseLines;
import ptahydb.generated.DescribeTables;
import ptahydb.generated.Feature;
import ptahydb.generated.Identity;
import ptahydb.generated.ReleaseLine;
import ptahydb.generated.ResourcePool;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.model.Model.Placement;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Subject;
import ptahydb.plugin.hcl.HclClaims;
import ptahydb.plugin.wire.CommonObjects;
import ptahydb.plugin.wire.QueryDialects;
import ptahydb.plugin.wire.SourceClaims;
import ptahydb.wire.ContractVersion;
import ptahydb.wire.Description;
import ptahydb.wire.Engine;
import ptahydb.wire.EnumColumns;
import ptahydb.wire.IdentifierRules;
import ptahydb.wire.IdentifierRules.Comparison;
import ptahydb.wire.ModelComparison;
import ptahydb.wire.ModelPredecessor;
import ptahydb.wire.SQLSchemaDeclaration;
import ptahydb.wire.ScopeSelection;

/** The provider's description for a set of features: a field is there when its feature is. */
public final class Descriptions {
  private Descriptions() {}

  /** The features that remain for a host that lists these. */
  static List<Feature> narrowed(Set<String> hostFeatures) {
    return Arrays.stream(Feature.values())
        .filter(feature -> !feature.twoWay() || hostFeatures.contains(feature.key()))
        .toList();
  }

  /** What holds until Describe is called. */
  public static Description forSilentHost() {
    return of(narrowed(Set.of()));
  }

  static Description of(List<Feature> features) {
    return of(features, Identity.MIN_CONTRACT_MINOR);
  }

  static Description of(List<Feature> features, int hostMinor) {
    return Description.newBuilder()
        .setRevision(Identity.CONTRACT_MAJOR)
        .setProviderId(Identity.ID)
        .setVersion(Identity.VERSION)
        .setSemanticIdentity(Identity.SEMANTIC_IDENTITY)
        .setMinContract(
            ContractVersion.newBuilder()
                .setMajor(Identity.CONTRACT_MAJOR)
                .setMinor(Identity.MIN_CONTRACT_MINOR))
        .addAllFeatures(keys(features, Feature::onProvider))
        .addEngines(engine(features, hostMinor))
        .build();
  }

  private static List<String> keys(List<Feature> features, Predicate<Feature> listed) {
    return features.stream().filter(listed).map(Feature::key).toList();
  }

  private static Engine.Builder engine(List<Feature> features, int hostMinor) {
    var engine =
        Engine.newBuilder()
            .setId(Identity.ENGINE)
            .addAllAliases(Identity.ALIASES)
            .addAllFeatures(keys(features, Feature::onEngine))
            .setIdentifiers(
                IdentifierRules.newBuilder()
                    .setTableNames(Comparison.EXACT)
                    .setColumnNames(Comparison.EXACT)
                    .setIndexNames(Comparison.EXACT)
                    .setIndexNamespace(IdentifierRules.IndexNamespace.TABLE)
                    .setSchemaSeparator(
                        features.contains(Feature.SCHEMA_SUBTREE_COVERAGE) ? "/" : ""))
            .addAllLintRules(LintRpcs.catalog());
    SourceClaims.addTo(engine, features, hostMinor);
    addServices(engine, features);
    ReportRpc.describe(engine, features);
    if (features.contains(Feature.EMBEDDINGS_STORE)) {
      // The outbox mode needs triggers, which YDB has not.
      engine.getEmbeddingsBuilder().addConsistencyModes("immutable");
    }
    if (features.contains(Feature.QUERY_DIALECT)) {
      engine.setQueryDialect(QueryDialects.yql());
    }
    if (features.contains(Feature.SCHEMA_COMMON_OBJECTS)) {
      engine.getCommonObjectsBuilder().addAllKinds(CommonObjects.kinds(features));
    }
    if (features.contains(Feature.SCHEMA_ENUM_COLUMNS)) {
      engine.getEnumColumnsBuilder().setForm(EnumColumns.Form.REFUSED);
    }
    if (features.contains(Feature.ENGINE_CONNECTION_CAPABILITY_SOURCE)) {
      engine.setConnectionCapabilitySource(
          "These follow the cluster's feature flags, read from the address's monitoring endpoint.");
    }
    addReleaseLines(engine, features.contains(Feature.ENGINE_DEFAULT_CAPABILITIES));
    for (FamilyRules<?> rules : Families.objects()) {
      Model.Scope scope = rules.model().scope().orElseThrow();
      if (features.contains(Feature.SCHEMA_READ_SQL)) {
        engine
            .getSqlSchemaBuilder()
            .setMode(SQLSchemaDeclaration.Mode.DOCUMENT)
            .addHeaderKinds(scope.header());
      }
      if (features.contains(Feature.SCHEMA_DATABASE_KINDS) && rules.model().isDatabaseWide()) {
        engine.addDatabaseKinds(rules.model().kind());
      }
      if (features.contains(Feature.SCOPE_SELECTIONS)) {
        engine
            .addScopeSelectionsBuilder()
            .setKind(rules.model().kind())
            .setNaming(
                rules.model().isDatabaseWide()
                    ? ScopeSelection.Naming.DATABASE_WIDE
                    : ScopeSelection.Naming.IN_SCHEMA)
            .setSelectorType(scope.selector())
            .addAllKeepsRequired(rules.pool().map(_ -> ResourcePool.MODEL.kind()).stream().toList())
            .setGrantObjectType(scope.grant());
      }
    }
    for (ModelPredecessor former : DescribeTables.PREDECESSORS) {
      boolean own = former.getFormerOwner().equals(Identity.ID);
      if (features.contains(Feature.MODELS_PREDECESSORS)
          && !HclClaims.wouldDrop(former)
          && (!own || features.contains(Feature.MODELS_OWN_PREDECESSORS))) {
        engine.addModelPredecessors(former);
      }
    }
    return engine;
  }

  private static void addServices(Engine.Builder engine, List<Feature> features) {
    List<FamilyRules<?>> objects = Families.placed(Placement.PATH);
    List<FamilyRules<?>> facets = Families.placed(Placement.FACET);
    engine
        .addComparisons(
            comparison("ydb-objects", objects).setPlacement(ModelComparison.Placement.OBJECTS))
        .addComparisons(
            comparison("ydb-table-settings", facets)
                .setPlacement(ModelComparison.Placement.FACETS)
                .addAllOwnerKinds(List.of(Subject.TABLE, Subject.COLUMN, Subject.INDEX)))
        .addPlanningBuilder()
        .setId(PlanningRpc.PLANNING)
        .addAllChangeKinds(kinds(Families.stateful(), Representation.CHANGE))
        .addAllParentKinds(kinds(facets, Representation.DESIRED))
        .addAllOperationKinds(kinds(Families.ALL, Representation.OPERATION));
    if (features.contains(Feature.MODELS_DECLARED_FACETS)) {
      engine
          .getComparisonsBuilder(0)
          .addAllDeclaredFacetKinds(
              kinds(Families.consulted(Placement.FACET), Representation.DESIRED));
    }
    if (features.contains(Feature.PLANNING_OBJECT_CONTEXT)) {
      engine
          .getPlanningBuilder(0)
          .addAllContextKinds(kinds(Families.assessedUnchanged(), Representation.DESIRED));
    }
    if (features.contains(Feature.MODELS_REVERSE)) {
      engine
          .addReversalsBuilder()
          .setId("ydb-objects")
          .addAllChangeKinds(kinds(Families.stateful(), Representation.CHANGE));
    }
    if (features.contains(Feature.SCHEMA_DECLARATIONS)) {
      engine
          .addDeclarationsBuilder()
          .setId(PlanningRpc.DECLARATIONS)
          .addAllKinds(kinds(objects, Representation.DESIRED))
          .addAllOperationKinds(kinds(objects, Representation.OPERATION));
    }
  }

  private static ModelComparison.Builder comparison(String id, List<FamilyRules<?>> families) {
    return ModelComparison.newBuilder()
        .setId(id)
        .addAllActions(families.stream().flatMap(rules -> rules.forcedBy().stream()).toList())
        .addAllKinds(kinds(families, Representation.DESIRED))
        .addAllChangeKinds(kinds(families, Representation.CHANGE));
  }

  private static List<String> kinds(List<FamilyRules<?>> families, Representation representation) {
    return families.stream().map(rules -> rules.model().definition(representation).kind()).toList();
  }

  private static void addReleaseLines(Engine.Builder engine, boolean withCapabilities) {
    for (ReleaseLine line : ReleaseLine.values()) {
      var described =
          engine
              .addReleaseLinesBuilder()
              .setLine(line.line())
              .setLabel(line.label())
              .setSupport(line.support())
              .setImage(line.image())
              .setUnprobed(line.unprobed())
              .setNote(line.note());
      if (withCapabilities) {
        described.putAllCapabilities(ReleaseLines.forHost(line));
      }
    }
    if (withCapabilities) {
      engine.putAllDefaultCapabilities(ReleaseLines.forHost(ReleaseLines.newest()));
    }
  }
}
