package ptahydb.plugin.wire;

import static ptahydb.kernel.Reason.name;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import ptahydb.engine.Families;
import ptahydb.generated.Formats;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.Envelope;
import ptahydb.wire.ModelCoverage;
import ptahydb.wire.ModelKnowledge;
import ptahydb.wire.ModelSubjectCoverage;
import ptahydb.wire.SchemaCoverageLimit;
import ptahydb.wire.SourceDocument;

/** Takes what a source's {@code ptah:not-described} header names out of what it claims to know. */
public final class SourceLimits {
  public static final ModelKnowledge NOT_DESCRIBED =
      ModelCoverages.unknown(
          ModelKnowledge.State.UNINSPECTED,
          Reason.of("the source's header marks it not-described"));

  private static final ModelKnowledge UNCLAIMED =
      ModelCoverages.unknown(
          ModelKnowledge.State.UNINSPECTED,
          Reason.of("only the header of an export makes an HCL file a full account of these"));

  private SourceLimits() {}

  /** A limit names one object by its path from the database, or with no name its whole kind. */
  public static ModelCoverage narrow(
      ModelCoverage.Builder coverage, List<SchemaCoverageLimit> limits) {
    // A table has a record for each of its facets.
    Map<Map.Entry<String, Subject>, ModelSubjectCoverage> subjects = new LinkedHashMap<>();
    for (ModelSubjectCoverage claim : coverage.getSubjectsList()) {
      subjects.put(Map.entry(claim.getKind(), Identities.subject(claim.getSubject())), claim);
    }
    for (SchemaCoverageLimit limit : limits) {
      String kind = kind(limit.getKind());
      if (limit.getName().isEmpty()) {
        coverage.getKindsBuilderList().stream()
            .filter(covered -> covered.getModel().getKind().equals(kind))
            .forEach(covered -> covered.setKnowledge(NOT_DESCRIBED));
      } else {
        Subject subject = Subject.object(kind, path(limit.getName()));
        subjects.put(
            Map.entry(kind, subject),
            ModelCoverages.subject(kind, Identities.reference(subject, ""), NOT_DESCRIBED));
      }
    }
    return coverage.clearSubjects().addAllSubjects(subjects.values()).build();
  }

  /**
   * The coverage of a Go or an HCL document. In these a limit may not name a declared object, and a
   * header of HCL claims no more than it did under the Go provider.
   */
  public static ModelCoverage of(SourceDocument document, List<Envelope> declared) {
    var coverage = ModelCoverages.declared(document.getModelsList(), declared);
    if (document.getLimitsCount() == 0) {
      return coverage.build();
    }
    Set<Subject> subjects =
        declared.stream()
            .map(value -> Identities.subject(value.getOwner()))
            .collect(Collectors.toSet());
    for (SchemaCoverageLimit limit : document.getLimitsList()) {
      Subject named = Subject.object(kind(limit.getKind()), SchemePath.of(limit.getName()));
      if (subjects.contains(named)) {
        throw Refusal.invalid("%s is both declared and marked not-described", named);
      }
    }
    if (document.getFormat() == SourceDocument.Format.HCL) {
      coverage.getKindsBuilderList().stream()
          .filter(kind -> !Formats.HCL_OF_GO_PROVIDER.contains(kind.getModel().getKind()))
          .forEach(kind -> kind.setKnowledge(UNCLAIMED));
    }
    return narrow(coverage, document.getLimitsList());
  }

  private static SchemePath path(String written) {
    SchemePath path = SchemePath.of(written);
    Refusal.checking(
        Reason.of("ptah:not-described %s", name(written)),
        () -> SchemePath.validateDirectory(written));
    return path;
  }

  private static String kind(String header) {
    return Families.stateful().stream()
        .map(FamilyRules::model)
        .filter(model -> model.scope().filter(scope -> scope.header().equals(header)).isPresent())
        .findAny()
        .orElseThrow(() -> Refusal.invalid("ptah:not-described takes no kind %s", name(header)))
        .kind();
  }
}
