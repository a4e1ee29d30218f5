package ptahydb.plugin.rpc;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ptahydb.engine.Families;
import ptahydb.engine.family.coordination.CoordinationRules;
import ptahydb.engine.table.IndexKinds;
import ptahydb.engine.table.StorageRules;
import ptahydb.generated.ColumnStorage;
import ptahydb.generated.Feature;
import ptahydb.generated.SpecialIndexes;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.model.Model.Placement;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.plan.Surroundings;
import ptahydb.kernel.plan.Verdict;
import ptahydb.plugin.wire.ComparedSide;
import ptahydb.plugin.wire.Envelopes;
import ptahydb.plugin.wire.Identities;
import ptahydb.plugin.wire.SentSurroundings;
import ptahydb.plugin.wire.ValueModels;
import ptahydb.wire.CompareModelsRequest;
import ptahydb.wire.ComparedModels;
import ptahydb.wire.ComparisonCount;
import ptahydb.wire.ComparisonExclusion;
import ptahydb.wire.ComparisonIdentity;
import ptahydb.wire.ComparisonParent;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.Envelope;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.RequestedChange;

/** CompareModels: the kernel's verdict on every standalone object and every table's settings. */
public final class ComparisonRpc {
  private final CompareModelsRequest request;
  private final Surroundings surroundings;
  private final ComparedSide<ColumnStorage> declaredStorage;
  private final ComparedModels.Builder reply = ComparedModels.newBuilder().setComplete(true);

  private ComparisonRpc(CompareModelsRequest request) {
    this.request = request;
    surroundings = SentSurroundings.of(request);
    declaredStorage =
        new ComparedSide<>(StorageRules.INSTANCE, request.getDesired(), Representation.DESIRED);
  }

  public static void addTo(Routes routes) {
    routes.add(
        ProviderGrpc.getCompareModelsMethod(), request -> new ComparisonRpc(request).compare());
  }

  private ComparedModels compare() {
    Engines.require(request.getEngine());
    requireOneDatabase();
    for (String kind : request.getKindsList()) {
      compare(ValueModels.rules(kind, Representation.DESIRED));
    }
    if (reply.getCountsCount() > 0) {
      // The host reports a kind only when every call that it made counted it.
      Families.objects().stream()
          .map(FamilyRules::model)
          .filter(model -> !request.getKindsList().contains(model.kind()))
          .forEach(model ->
              reply.addCountsBuilder().setKind(model.definition(Representation.CHANGE).kind()));
    }
    return reply.setDesired(request.getDesired()).build();
  }

  private void requireOneDatabase() {
    Stream<String> ofValues =
        request.getCurrent().getRecordsList().stream()
            .map(r -> r.getValue().getValue().getOwner().getDatabase());
    Stream<String> ofRegions =
        request.getCurrent().getCoverage().getKindsList().stream()
            .flatMap(kind -> kind.getSourcesList().stream())
            .flatMap(source -> source.getRegionsList().stream())
            .map(region -> region.getScope().getDatabase().getNormalized());
    if (Stream.concat(ofValues, ofRegions).filter(name -> !name.isEmpty()).distinct().count() > 1) {
      throw Refusal.invalid("the read names two databases, and a comparison is of one");
    }
  }

  private <T> void compare(FamilyRules<T> rules) {
    var desired = new ComparedSide<>(rules, request.getDesired(), Representation.DESIRED);
    var current = new ComparedSide<>(rules, request.getCurrent(), Representation.OBSERVED);
    if (rules.model().placement() == Placement.PATH) {
      compareObjects(rules, desired, current);
    } else {
      compareFacets(rules, desired, current);
    }
  }

  /** A subject that neither side holds a value of is left as it is, whatever else is unknown. */
  private <T> void compareObjects(
      FamilyRules<T> rules, ComparedSide<T> desired, ComparedSide<T> current) {
    Model<T> model = rules.model();
    var subjects = new TreeSet<>(Comparator.comparing(Subject::path));
    subjects.addAll(desired.subjects());
    subjects.addAll(current.subjects());
    Set<String> excluded = excluded(model);
    Set<Subject> forced = forced(rules, desired, excluded);
    boolean kept = model.standalone().filter(Model.Standalone::keptWhenOmitted).isPresent();
    Set<SchemePath> required =
        paths(request.getRequiredList().stream().filter(r -> r.getKind().equals(model.kind())));
    Set<SchemePath> relations = paths(request.getDeclaredRelationsList().stream());
    var count =
        ComparisonCount.newBuilder().setKind(model.definition(Representation.CHANGE).kind());
    Set<String> strayLimits =
        desired.disclaimed().stream()
            .filter(limit -> current.record(limit).isEmpty())
            .map(ComparisonRpc::dotsAsSlashes)
            .collect(Collectors.toSet());
    for (Subject subject : subjects) {
      boolean declared = desired.record(subject).isPresent();
      if (excluded.contains(subject.path().toString())
          || (!declared
              && (kept
                  || required.contains(subject.path())
                  || subject.path().equals(CoordinationRules.LOCK_NODE)))) {
        continue;
      }
      if (declared && !model.isDatabaseWide() && relations.contains(subject.path())) {
        throw Refusal.invalid("%s takes the path of a declared table or view", subject);
      }
      model
          .requires()
          .ifPresent(
              needed -> new Capabilities(request.getCapabilitiesMap()).require(needed, subject));
      Known<T> wanted = desired.known(subject);
      if (wanted instanceof Known.Present<T>(T value)) {
        Refusal.checking(subject, () -> rules.checkDeclared(subject, value, surroundings));
      }
      Verdict<T> verdict = Verdict.of(rules, wanted, current.known(subject));
      if (forced.contains(subject) && verdict instanceof Verdict.Same) {
        verdict =
            new Verdict.Differs<>(Change.between(current.value(subject), desired.value(subject)));
      }
      if (!declared
          && verdict instanceof Verdict.Differs
          && strayLimits.contains(dotsAsSlashes(subject))) {
        throw Refusal.invalid(
            "%s would be dropped, since a dot in a ptah:not-described name is part of the name;"
                + " write %s there to keep it",
            subject, subject.path());
      }
      ComparisonRecord named =
          desired.record(subject).or(() -> current.record(subject)).orElseThrow();
      report(rules, named.getSubject(), named.getValue().getValue(), verdict);
      switch (verdict) {
        case Verdict.Differs<T>(Change.Create<T> _) -> count.setAdded(count.getAdded() + 1);
        case Verdict.Differs<T>(Change.Drop<T> _) -> count.setRemoved(count.getRemoved() + 1);
        case Verdict.Differs<T> _, Verdict.Same<T> _ -> count.setMatched(count.getMatched() + 1);
        case Verdict.Unmanaged<T> _, Verdict.Undecided<T> _ -> {}
      }
    }
    if (model.scope().isPresent()
        && request.getTargetFeaturesList().contains(Feature.MODELS_COMPARE_COUNTS.key())) {
      reply.addCounts(count);
    }
  }

  /** The declared objects that the operator asks to have altered, as --rotate-secret does. */
  private Set<Subject> forced(FamilyRules<?> rules, ComparedSide<?> desired, Set<String> excluded) {
    Set<Subject> forced = new HashSet<>();
    for (int i = 0; i < request.getRequestsCount(); i++) {
      RequestedChange asked = request.getRequests(i);
      if (!rules.forcedBy().equals(Optional.of(asked.getAction()))) {
        continue;
      }
      Subject subject =
          asked.hasSubject()
              ? Identities.subject(asked.getSubject())
              : Subject.object(
                  rules.model().kind(),
                  SchemePath.of(SchemePath.within(request.getDatabasePath(), asked.getWritten())));
      Optional<ComparisonRecord> declared =
          desired.record(subject).filter(_ -> !excluded.contains(subject.path().toString()));
      if (asked.hasSubject() && declared.isEmpty()) {
        throw Refusal.invalid(
            "cannot %s %s, which is not declared", Reason.term(asked.getAction()), subject);
      }
      // The host refuses a written request that nobody resolves.
      if (!asked.hasSubject() && declared.isPresent()) {
        reply.addResolvedRequestsBuilder().setRequest(i).setSubject(declared.get().getSubject());
      }
      forced.add(subject);
    }
    return forced;
  }

  private static String dotsAsSlashes(Subject subject) {
    return subject.path().toString().replace('.', '/');
  }

  private Set<String> excluded(Model<?> model) {
    List<String> kinds = new ArrayList<>(List.of(model.kind()));
    model.scope().ifPresent(scope -> kinds.add(scope.selector()));
    return request.getExclusionsList().stream()
        .filter(exclusion -> kinds.contains(exclusion.getKind()))
        .map(ComparisonExclusion::getName)
        .collect(Collectors.toSet());
  }

  private static Set<SchemePath> paths(Stream<ComparisonIdentity> identities) {
    return identities
        .map(identity -> Identities.subject(identity).path())
        .collect(Collectors.toSet());
  }

  /**
   * A facet comes and goes with its owner, so an owner without one holds one that states nothing.
   */
  private <T> void compareFacets(
      FamilyRules<T> rules, ComparedSide<T> desired, ComparedSide<T> current) {
    for (ComparisonParent parent : request.getParentsList()) {
      if (!parent.getDesired()
          || !parent.getCurrent()
          || !parent.getSubject().getKind().equals(rules.model().ownerKind())) {
        continue;
      }
      Subject owner = Identities.subject(parent.getSubject());
      Optional<ComparisonRecord> origin = desired.record(owner).or(() -> current.record(owner));
      if (origin.isPresent() && !leavesLocalIndexes(desired, current, owner)) {
        Verdict<T> verdict =
            Verdict.of(
                rules, orEmpty(rules, desired.known(owner)), orEmpty(rules, current.known(owner)));
        report(rules, parent.getSubject(), origin.get().getValue().getValue(), verdict);
      }
    }
  }

  /**
   * The Go provider kept local indexes with the table's storage and had no HCL for either, so a
   * source that does not speak for the storage does not ask to drop them, whatever its header says.
   */
  private boolean leavesLocalIndexes(
      ComparedSide<?> desired, ComparedSide<?> current, Subject table) {
    return desired.record(table).isEmpty()
        && declaredStorage.known(table) instanceof Known.Unread
        && current.value(table).orElse(null) instanceof SpecialIndexes held
        && held.indexes().stream().anyMatch(index -> IndexKinds.isLocal(index.kind()));
  }

  private static <T> Known<T> orEmpty(FamilyRules<T> rules, Known<T> known) {
    return known instanceof Known.Absent
        ? new Known.Present<>(rules.model().shape().empty())
        : known;
  }

  private <T> void report(
      FamilyRules<T> rules, ComparisonIdentity identity, Envelope origin, Verdict<T> verdict) {
    String kind = rules.model().kind();
    if (verdict instanceof Verdict.Differs<T>(Change<T> change)) {
      var operation = new Operation<>(rules, Identities.subject(identity), change);
      String id = Integer.toString(reply.getChangesCount());
      reply
          .addChangesBuilder()
          .setKind(kind)
          .setSubject(identity)
          .setValue(Envelopes.of(id, operation, Representation.CHANGE, origin));
    } else if (verdict instanceof Verdict.Undecided<T>(Reason why)) {
      String reason = Reason.of("what the database holds there is not known: %s", why).line();
      reply.addUndecidedBuilder().setKind(kind).setSubject(identity).setReason(reason);
    }
  }
}
