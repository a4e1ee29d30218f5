package ptahydb.workbench.schema;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.wire.ComparisonCoverage;
import ptahydb.wire.ComparisonKindCoverage;
import ptahydb.wire.ComparisonKnowledgeSource;
import ptahydb.wire.ComparisonNamespace;
import ptahydb.wire.ComparisonPart;
import ptahydb.wire.ComparisonRegion;
import ptahydb.wire.ModelKnowledge;
import ptahydb.wire.ModelKnowledge.State;

/** Answers what one side knows about a slot. */
public final class Coverage {

  public static final ModelKnowledge COMPLETE =
      ModelKnowledge.newBuilder().setState(State.COMPLETE).build();

  private final String separator;
  private final Map<String, ComparisonKindCoverage> kinds = new HashMap<>();
  private final Map<Slot, ModelKnowledge> subjects = new HashMap<>();

  public Coverage(ComparisonCoverage coverage, String schemaSeparator) {
    separator = schemaSeparator;
    coverage.getKindsList().forEach(kind -> kinds.put(kind.getModel().getKind(), kind));
    coverage.getSubjectsList().forEach(claim -> subjects.put(Slot.of(claim), claim.getKnowledge()));
  }

  public static ModelKnowledge uninspected(String reason) {
    return ModelKnowledge.newBuilder().setState(State.UNINSPECTED).setReason(reason).build();
  }

  public static boolean isUnknown(ModelKnowledge knowledge) {
    return knowledge.getState() == State.UNINSPECTED
        || knowledge.getState() == State.UNREPRESENTABLE;
  }

  /** The claim made about this very slot. */
  public Optional<ModelKnowledge> stated(Slot slot) {
    return Optional.ofNullable(subjects.get(slot));
  }

  /** A slot's own claim wins; among regions and sources, not knowing wins. */
  public ModelKnowledge of(Slot slot) {
    ComparisonKindCoverage kind = kinds.get(slot.kind());
    if (kind == null) {
      return uninspected("this side does not describe the model");
    }
    return stated(slot)
        .orElseGet(() ->
            kind.getSourcesList().stream()
                .flatMap(source -> claims(source, slot.subject()))
                .filter(Coverage::isUnknown)
                .findFirst()
                .orElse(COMPLETE));
  }

  private Stream<ModelKnowledge> claims(ComparisonKnowledgeSource source, Key subject) {
    List<ModelKnowledge> inside = new ArrayList<>();
    for (ComparisonRegion region : source.getRegionsList()) {
      if (contains(region.getScope(), subject)) {
        inside.add(region.getKnowledge());
      }
    }
    return inside.isEmpty() ? Stream.of(source.getOutside()) : inside.stream();
  }

  /** An absent part matches anything; a present and empty one matches only an empty part. */
  private boolean contains(ComparisonNamespace scope, Key subject) {
    List<String> prefix =
        scope.getPathPrefixList().stream().map(ComparisonPart::getNormalized).toList();
    List<String> path = subject.path();
    return (scope.getSubjectKindsCount() == 0
            || scope.getSubjectKindsList().contains(subject.kind()))
        && (!scope.hasDatabase() || scope.getDatabase().getNormalized().equals(subject.database()))
        && (!scope.hasCatalog() || scope.getCatalog().getNormalized().equals(subject.catalog()))
        && (!scope.hasParent() || scope.getParent().getNormalized().equals(subject.parent()))
        && (!scope.hasSchema() || containsSchema(scope, subject.schema()))
        && prefix.equals(
            scope.getPathExact() ? path : path.subList(0, Math.min(prefix.size(), path.size())));
  }

  private boolean containsSchema(ComparisonNamespace scope, String schema) {
    String root = scope.getSchema().getNormalized();
    return root.equals(schema)
        || (scope.getSchemaSubtree() && (root.isEmpty() || schema.startsWith(root + separator)));
  }
}
