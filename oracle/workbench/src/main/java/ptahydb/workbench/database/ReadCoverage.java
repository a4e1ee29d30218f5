package ptahydb.workbench.database;

import java.util.ArrayList;
import java.util.List;
import ptahydb.wire.ComparisonCoverage;
import ptahydb.wire.ComparisonKnowledgeSource;
import ptahydb.wire.ComparisonNamespace;
import ptahydb.wire.ComparisonPart;
import ptahydb.wire.ModelCoverage;
import ptahydb.wire.ModelKindCoverage;
import ptahydb.wire.ModelKnowledge;
import ptahydb.wire.ModelNamespace;
import ptahydb.wire.ModelNamespaceKnowledge;
import ptahydb.wire.NamespaceComponent;
import ptahydb.workbench.Failure;
import ptahydb.workbench.schema.Coverage;
import ptahydb.workbench.schema.Key;
import ptahydb.workbench.schema.Subjects;

/** Restates the regions a read covers in terms of the identities that Ptah compares. */
record ReadCoverage(String engine, String database, Subjects subjects) {

  private static final ComparisonPart EMPTY = ComparisonPart.getDefaultInstance();

  ComparisonCoverage of(ModelCoverage read) {
    ComparisonCoverage.Builder coverage =
        ComparisonCoverage.newBuilder().addAllSubjects(subjects.claims(read.getSubjectsList()));
    for (ModelKindCoverage kind : read.getKindsList()) {
      ComparisonKnowledgeSource.Builder source =
          coverage.addKindsBuilder().setModel(kind.getModel()).addSourcesBuilder();
      source.setOutside(
          kind.getKnowledge().getState() == ModelKnowledge.State.COMPLETE
              ? Coverage.uninspected("a read covers one database, not all of them")
              : kind.getKnowledge());
      for (ModelNamespaceKnowledge region : kind.getRegionsList()) {
        for (ComparisonNamespace scope : scopes(kind.getModel().getKind(), region.getScope())) {
          source.addRegionsBuilder().setScope(scope).setKnowledge(region.getKnowledge());
        }
      }
    }
    return coverage.build();
  }

  void check(ModelNamespace region) {
    if (!part(region.getDatabase()).equals(Subjects.part(database, database))) {
      throw Failure.rejected("a region of a read must name exactly the database %s", database);
    }
    if (!region.getSchema().getSource().equals(region.getSchema().getNormalized())) {
      throw Failure.rejected("a read normalized the schema %s", region.getSchema().getSource());
    }
  }

  /** One scope each for columns, tables and the model's objects. Indexes have none. */
  private List<ComparisonNamespace> scopes(String kind, ModelNamespace region) {
    check(region);
    List<ComparisonNamespace> scopes = new ArrayList<>();
    if (region.getCatalog().getNormalized().isEmpty() && region.getPathPrefixCount() <= 1) {
      ComparisonNamespace.Builder columns = commonScope(Key.COLUMN, region);
      if (region.getPathPrefixCount() == 1) {
        scopes.add(columns.setParent(part(region.getPathPrefix(0))).build());
      } else {
        scopes.add(columns.build());
        scopes.add(commonScope(Key.TABLE, region).setParent(EMPTY).build());
      }
    }
    ComparisonNamespace.Builder objects = scope(kind, region);
    region.getPathPrefixList().forEach(component -> objects.addPathPrefix(part(component)));
    if (region.hasCatalog()) {
      objects.setCatalog(part(region.getCatalog()));
    }
    if (subjects.selects(kind)) {
      objects.setDatabase(EMPTY).setParent(EMPTY);
    } else {
      objects.setDatabase(part(region.getDatabase()));
    }
    scopes.add(objects.build());
    return scopes;
  }

  private ComparisonNamespace.Builder commonScope(String subjectKind, ModelNamespace region) {
    return scope(subjectKind, region).setDatabase(EMPTY).setCatalog(EMPTY).setPathExact(true);
  }

  private ComparisonNamespace.Builder scope(String subjectKind, ModelNamespace region) {
    ComparisonNamespace.Builder scope =
        ComparisonNamespace.newBuilder()
            .addTargets(engine)
            .addSubjectKinds(subjectKind)
            .setSchemaSubtree(region.getSchemaSubtree());
    return region.hasSchema() ? scope.setSchema(part(region.getSchema())) : scope;
  }

  private static ComparisonPart part(NamespaceComponent component) {
    return Subjects.part(component.getSource(), component.getNormalized());
  }
}
