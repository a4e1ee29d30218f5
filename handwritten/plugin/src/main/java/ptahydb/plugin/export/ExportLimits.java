package ptahydb.plugin.export;

import static ptahydb.kernel.Reason.term;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import ptahydb.engine.Families;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Subject;
import ptahydb.plugin.wire.Identities;
import ptahydb.plugin.wire.ModelCoverages;
import ptahydb.plugin.wire.SourceLimits;
import ptahydb.wire.EncodeSourceRequest;
import ptahydb.wire.ModelKindCoverage;
import ptahydb.wire.ModelKnowledge;
import ptahydb.wire.ModelNamespace;
import ptahydb.wire.ModelNamespaceKnowledge;
import ptahydb.wire.ModelSubjectCoverage;
import ptahydb.wire.SchemaCoverageLimit;

/**
 * A YAML or a Go source claims every model in full, so an export must say what it does not know:
 * applied back, it would otherwise drop that. What no header can say refuses the export.
 */
public final class ExportLimits {
  private static final ModelKindCoverage UNCOVERED =
      ModelKindCoverage.newBuilder().setKnowledge(ModelCoverages.NOT_COVERED).build();

  private final EncodeSourceRequest request;
  private final boolean headers;
  private final Map<String, ModelKindCoverage> kinds;
  private final Map<String, List<ModelSubjectCoverage>> subjects;
  private final List<SchemaCoverageLimit> limits = new ArrayList<>();
  private final List<SchemaCoverageLimit> reserved = new ArrayList<>();

  private ExportLimits(EncodeSourceRequest request, boolean headers) {
    this.request = request;
    this.headers = headers;
    this.kinds =
        request.getCoverage().getKindsList().stream()
            .collect(Collectors.toMap(kind -> kind.getModel().getKind(), kind -> kind));
    this.subjects =
        request.getCoverage().getSubjectsList().stream()
            .collect(Collectors.groupingBy(ModelSubjectCoverage::getKind));
  }

  /**
   * The not-described entries of an export.
   *
   * @param claimed the kinds that a source of the format claims
   * @param headers whether it can hold not-described entries
   */
  public static List<SchemaCoverageLimit> of(
      EncodeSourceRequest request, Set<String> claimed, boolean headers) {
    if (!request.hasCoverage()) {
      return List.of();
    }
    var found = new ExportLimits(request, headers);
    Families.objects().stream().map(FamilyRules::model).forEach(found::addObjects);
    for (FamilyRules<?> facet : Families.placed(Model.Placement.FACET)) {
      found.requireKnown(facet.model(), claimed.contains(facet.model().kind()));
    }
    // No plan drops anything at these paths, but Ptah takes no export without some entry.
    return found.limits.isEmpty() ? found.reserved.stream().limit(1).toList() : found.limits;
  }

  private void addObjects(Model<?> model) {
    ModelKindCoverage kind = kinds.getOrDefault(model.kind(), UNCOVERED);
    // A header names no directory, so what is unknown in one is left unmanaged in all.
    ModelKnowledge least =
        kind.getRegionsList().stream()
            .map(ModelNamespaceKnowledge::getKnowledge)
            .reduce(kind.getKnowledge(), ModelCoverages::weaker);
    if (!ModelCoverages.isKnown(least)) {
      add(model, "", term(model.displayName()), least);
      return;
    }
    for (ModelSubjectCoverage claim : subjects.getOrDefault(model.kind(), List.of())) {
      Subject subject = Identities.subject(claim.getSubject());
      if (claim.getKnowledge().getReason().equals(ModelCoverages.RESERVED.line())
          || subject.path().ancestors().stream().anyMatch(SchemePath::isLeftOut)) {
        if (headers) {
          reserved.add(limit(model, subject.path().toString(), claim.getKnowledge()));
        }
      } else if (!ModelCoverages.isKnown(claim.getKnowledge())) {
        add(model, subject.path().toString(), subject, claim.getKnowledge());
      }
    }
  }

  private void add(Model<?> model, String name, Mention what, ModelKnowledge knowledge) {
    if (headers) {
      limits.add(limit(model, name, knowledge));
    } else if (!model.standalone().orElseThrow().keptWhenOmitted()) {
      throw unknown(what, knowledge);
    }
  }

  private static SchemaCoverageLimit limit(Model<?> model, String name, ModelKnowledge knowledge) {
    boolean unsupported = knowledge.getState() == ModelKnowledge.State.UNREPRESENTABLE;
    return SchemaCoverageLimit.newBuilder()
        .setKind(model.scope().orElseThrow().header())
        .setName(name)
        .setReason(unsupported ? "unsupported" : "not-inspected")
        .setProvenance(knowledge.equals(SourceLimits.NOT_DESCRIBED) ? "declared" : "observed")
        .build();
  }

  /** A facet is known where its table is, unless its own record says otherwise. */
  private void requireKnown(Model<?> facet, boolean claimed) {
    Set<SchemePath> tables =
        request.getBindingsList().stream()
            .map(binding -> Identities.subject(binding.getObject()).path())
            .collect(Collectors.toCollection(TreeSet::new));
    List<SchemePath> recorded = new ArrayList<>();
    for (ModelSubjectCoverage claim : subjects.getOrDefault(facet.kind(), List.of())) {
      Subject owner = Identities.subject(claim.getSubject());
      if (tables.contains(owner.path()) && !ModelCoverages.isKnown(claim.getKnowledge())) {
        throw unknown(owner, claim.getKnowledge());
      }
      recorded.add(owner.path());
    }
    recorded.forEach(tables::remove);
    if (claimed && facet.ownerKind().equals(Subject.TABLE)) {
      for (SchemePath table : tables) {
        ModelKnowledge knowledge =
            in(kinds.getOrDefault(facet.kind(), UNCOVERED), table.directory());
        if (!ModelCoverages.isKnown(knowledge)) {
          throw unknown(
              Reason.of("the %s of %s", term(facet.noun()), Subject.table(table)), knowledge);
        }
      }
    }
  }

  private static ModelKnowledge in(ModelKindCoverage kind, String directory) {
    return kind.getRegionsList().stream()
        .filter(region -> holds(region.getScope(), directory))
        .map(ModelNamespaceKnowledge::getKnowledge)
        .reduce(ModelCoverages::weaker)
        .orElse(kind.getKnowledge());
  }

  private static boolean holds(ModelNamespace scope, String directory) {
    return !scope.hasSchema()
        || ModelCoverages.holds(
            scope.getSchema().getNormalized(), scope.getSchemaSubtree(), directory);
  }

  /** The reason is one that a read or a source of this provider gave the host. */
  private static Refusal unknown(Mention what, ModelKnowledge knowledge) {
    return Refusal.precondition(
        "the export would claim to describe %s, which it does not: %s",
        what, term(knowledge.getReason()));
  }
}
