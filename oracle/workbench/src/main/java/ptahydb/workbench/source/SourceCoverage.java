package ptahydb.workbench.source;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ptahydb.wire.ComparisonCoverage;
import ptahydb.wire.ComparisonKindCoverage;
import ptahydb.wire.ComparisonKnowledgeSource;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.ModelCoverage;
import ptahydb.wire.ModelKindCoverage;
import ptahydb.wire.ModelKnowledge;
import ptahydb.wire.ValueInput.Representation;
import ptahydb.wire.ValueModel;
import ptahydb.workbench.Failure;
import ptahydb.workbench.schema.Coverage;
import ptahydb.workbench.schema.Features;
import ptahydb.workbench.schema.Subjects;

/** What source files claim to describe. */
public final class SourceCoverage {

  private SourceCoverage() {}

  public static Features features(
      Subjects subjects, List<ComparisonRecord> records, ModelCoverage claim) {
    ComparisonCoverage.Builder coverage =
        ComparisonCoverage.newBuilder().addAllSubjects(subjects.claims(claim.getSubjectsList()));
    for (ModelKindCoverage kind : claim.getKindsList()) {
      if (kind.getRegionsCount() > 0) {
        throw Failure.rejected("a source's coverage of %s has regions", kind.getModel().getKind());
      }
      coverage.addKindsBuilder().setModel(kind.getModel()).addSources(source(kind.getKnowledge()));
    }
    return new Features(Representation.DESIRED, records, coverage.build());
  }

  /** Several sources together describe a model only as far as each of them does. */
  static Features merge(List<Features> parts) {
    Map<ValueModel, Set<ComparisonKnowledgeSource>> sources = new LinkedHashMap<>();
    ComparisonCoverage.Builder coverage = ComparisonCoverage.newBuilder();
    for (Features part : parts) {
      coverage.addAllSubjects(part.coverage().getSubjectsList());
      for (ComparisonKindCoverage kind : part.coverage().getKindsList()) {
        sources
            .computeIfAbsent(kind.getModel(), _ -> new LinkedHashSet<>())
            .addAll(kind.getSourcesList());
      }
    }
    sources.forEach((model, known) -> {
      if (!parts.stream().allMatch(part -> enrolls(part, model))) {
        known.add(source(Coverage.uninspected("a source cannot describe this model")));
      }
      coverage.addKindsBuilder().setModel(model).addAllSources(known);
    });
    return new Features(
        Representation.DESIRED,
        parts.stream().flatMap(part -> part.records().stream()).toList(),
        coverage.build());
  }

  private static boolean enrolls(Features part, ValueModel model) {
    return part.coverage().getKindsList().stream().anyMatch(kind -> kind.getModel().equals(model));
  }

  private static ComparisonKnowledgeSource source(ModelKnowledge everywhere) {
    return ComparisonKnowledgeSource.newBuilder().setOutside(everywhere).build();
  }
}
