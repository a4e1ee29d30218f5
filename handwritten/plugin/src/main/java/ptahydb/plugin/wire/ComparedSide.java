package ptahydb.plugin.wire;

import static ptahydb.plugin.wire.ModelCoverages.NOT_COVERED;
import static ptahydb.plugin.wire.ModelCoverages.isKnown;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ptahydb.generated.Identity;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Side;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.ComparisonKnowledgeSource;
import ptahydb.wire.ComparisonNamespace;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.ComparisonRegion;
import ptahydb.wire.ComparisonState;
import ptahydb.wire.ComparisonSubjectCoverage;
import ptahydb.wire.ModelKnowledge;

/**
 * What one side of a comparison holds of one model, and what it knows of the rest. The host names a
 * declared subject without a database and a read one with it, so databases are not compared.
 */
public final class ComparedSide<T> implements Side<T> {
  private final FamilyRules<T> rules;
  private final Representation representation;
  private final Map<Subject, ComparisonRecord> records = new LinkedHashMap<>();
  private final Map<Subject, ModelKnowledge> subjects = new LinkedHashMap<>();
  private final List<ComparisonKnowledgeSource> sources;

  public ComparedSide(FamilyRules<T> rules, ComparisonState state, Representation representation) {
    this.rules = rules;
    this.representation = representation;
    String kind = rules.model().kind();
    for (ComparisonRecord record : state.getRecordsList()) {
      if (record.getKind().equals(kind) && targetsYdb(record.getTargetsList())) {
        Subject subject = Identities.subject(record.getSubject());
        if (records.put(subject, record) != null) {
          throw Refusal.invalid("the request holds %s twice", subject);
        }
      }
    }
    for (ComparisonSubjectCoverage claim : state.getCoverage().getSubjectsList()) {
      if (claim.getKind().equals(kind) && targetsYdb(claim.getTargetsList())) {
        subjects.merge(
            Identities.subject(claim.getSubject()), claim.getKnowledge(), ModelCoverages::weaker);
      }
    }
    sources =
        state.getCoverage().getKindsList().stream()
            .filter(covered -> covered.getModel().getKind().equals(kind))
            .flatMap(covered -> covered.getSourcesList().stream())
            .toList();
  }

  public Set<Subject> subjects() {
    return records.keySet();
  }

  /** The subjects that the side names only to say that it does not speak for them. */
  public List<Subject> disclaimed() {
    return subjects.entrySet().stream()
        .filter(claim -> !isKnown(claim.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }

  public Optional<ComparisonRecord> record(Subject subject) {
    return Optional.ofNullable(records.get(subject));
  }

  /** The value the side holds for a subject, whatever its coverage says. */
  public Optional<T> value(Subject subject) {
    return record(subject)
        .filter(ComparisonRecord::hasValue)
        .map(record -> {
          ModelValue<T> value = Envelopes.value(rules, record.getValue(), representation);
          // The host files a renamed index's facet under its new name, and leaves the value alone.
          boolean renamed =
              subject.kind().equals(Subject.INDEX) && value.subject().path().equals(subject.path());
          if (!value.subject().equals(subject) && !renamed) {
            throw Refusal.invalid(
                "the record of %s holds the value of %s", subject, value.subject());
          }
          return value.value();
        });
  }

  @Override
  public Map<Subject, T> values() {
    Map<Subject, T> values = new LinkedHashMap<>();
    subjects().forEach(subject -> value(subject).ifPresent(value -> values.put(subject, value)));
    return values;
  }

  /** A reserved name holds Ptah's own storage, so it hides no object. */
  @Override
  public Map<Subject, Reason> unread() {
    Map<Subject, Reason> unread = new LinkedHashMap<>();
    subjects.forEach((subject, knowledge) -> {
      if (!isKnown(knowledge) && !knowledge.getReason().equals(ModelCoverages.RESERVED.line())) {
        unread.put(subject, why(knowledge));
      }
    });
    return unread;
  }

  @Override
  public Optional<Reason> whyIncomplete() {
    ModelKnowledge everywhere =
        sources.stream()
            .map(ComparedSide::ofDatabase)
            .reduce(ModelCoverages::weaker)
            .orElse(NOT_COVERED);
    return unread().entrySet().stream()
        .findFirst()
        .map(one -> Reason.of("%s is not described: %s", one.getKey(), one.getValue()))
        .or(() -> Optional.of(everywhere).filter(all -> !isKnown(all)).map(ComparedSide::why));
  }

  private static ModelKnowledge ofDatabase(ComparisonKnowledgeSource source) {
    boolean spanned =
        source.getRegionsList().stream()
            .map(ComparisonRegion::getScope)
            .anyMatch(scope ->
                !scope.hasSchema()
                    || (scope.getSchemaSubtree() && scope.getSchema().getNormalized().isEmpty()));
    return source.getRegionsList().stream()
        .map(ComparisonRegion::getKnowledge)
        .reduce(spanned ? ModelCoverages.COMPLETE : source.getOutside(), ModelCoverages::weaker);
  }

  @Override
  public Known<T> known(Subject subject) {
    if (record(subject).filter(record -> !record.hasValue()).isPresent()) {
      return new Known.Unread<>(Reason.of("it is excluded"));
    }
    ModelKnowledge claimed = subjects.get(subject);
    ModelKnowledge knowledge =
        claimed != null
            ? claimed
            : records.containsKey(subject) ? ModelCoverages.COMPLETE : ofNamespace(subject);
    return isKnown(knowledge) ? Known.of(value(subject)) : new Known.Unread<>(why(knowledge));
  }

  /** The reason is one that a read or a source of this provider gave the host. */
  private static Reason why(ModelKnowledge knowledge) {
    return Reason.of("%s", Reason.term(knowledge.getReason()));
  }

  /** Sources are independent, so each must know; within one, an unknown region wins. */
  private ModelKnowledge ofNamespace(Subject subject) {
    return sources.stream()
        .map(source ->
            source.getRegionsList().stream()
                .filter(region -> holds(region.getScope(), subject))
                .map(ComparisonRegion::getKnowledge)
                .reduce(ModelCoverages::weaker)
                .orElse(source.getOutside()))
        .reduce(ModelCoverages::weaker)
        .orElse(NOT_COVERED);
  }

  /** A part that is absent matches anything, and one that is present and empty only the empty. */
  private static boolean holds(ComparisonNamespace scope, Subject subject) {
    String parent = subject.isPart() ? subject.path().name() : "";
    return (!scope.hasSchema()
            || ModelCoverages.holds(
                scope.getSchema().getNormalized(),
                scope.getSchemaSubtree(),
                subject.path().directory()))
        && (scope.getSubjectKindsCount() == 0
            || scope.getSubjectKindsList().contains(subject.kind()))
        && (!scope.hasParent() || scope.getParent().getNormalized().equals(parent))
        && scope.getCatalog().getNormalized().isEmpty()
        && scope.getPathPrefixCount() == 0
        && targetsYdb(scope.getTargetsList());
  }

  private static boolean targetsYdb(List<String> targets) {
    return targets.isEmpty() || targets.contains(Identity.ENGINE);
  }
}
