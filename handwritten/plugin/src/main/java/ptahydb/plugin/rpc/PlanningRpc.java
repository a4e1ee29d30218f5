package ptahydb.plugin.rpc;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ptahydb.engine.family.changefeed.ChangefeedRules;
import ptahydb.engine.family.replication.Followers;
import ptahydb.engine.plan.TableChange;
import ptahydb.engine.plan.TableFeeds;
import ptahydb.engine.plan.TablePlanner;
import ptahydb.engine.table.RebuildRules;
import ptahydb.generated.Feature;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.plan.Effect;
import ptahydb.kernel.plan.JointPlan;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Step;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.plan.Surroundings;
import ptahydb.plugin.wire.AccessOrder;
import ptahydb.plugin.wire.CapturedFacets;
import ptahydb.plugin.wire.CommonOrder;
import ptahydb.plugin.wire.Contribution;
import ptahydb.plugin.wire.DeclaredTables;
import ptahydb.plugin.wire.Envelopes;
import ptahydb.plugin.wire.FirstAndLast;
import ptahydb.plugin.wire.Identities;
import ptahydb.plugin.wire.MootAccess;
import ptahydb.plugin.wire.ObjectReceipts;
import ptahydb.plugin.wire.ObservedTables;
import ptahydb.plugin.wire.PlannedComments;
import ptahydb.plugin.wire.RebuildGrants;
import ptahydb.plugin.wire.SentSurroundings;
import ptahydb.plugin.wire.ValueModels;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.Envelope;
import ptahydb.wire.PlanDeclarationsRequest;
import ptahydb.wire.PlanFeaturesRequest;
import ptahydb.wire.PlannedDeclarations;
import ptahydb.wire.PlannedFeatures;
import ptahydb.wire.PlanningChange;
import ptahydb.wire.PlanningContribution;
import ptahydb.wire.PlanningDiagnostic;
import ptahydb.wire.PlanningEffect;
import ptahydb.wire.PlanningOperation;
import ptahydb.wire.PlanningTable;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.SchemaDiagnostic;
import ptahydb.wire.StepIdentity;

/**
 * PlanFeatures and PlanDeclarations. One service plans tables and every standalone object, so it
 * sees the whole plan and can order what changes hands between kinds.
 */
public final class PlanningRpc {
  static final String PLANNING = "ydb-changes";
  static final String DECLARATIONS = "ydb-declarations";

  private final PlanFeaturesRequest request;
  private final Capabilities target;
  private final PlannedComments comments;
  private final MootAccess moot;
  private final Surroundings around;
  private final Contribution steps;
  private final PlannedFeatures.Builder reply = PlannedFeatures.newBuilder().setComplete(true);

  private final Map<SchemePath, List<StepIdentity>> tableSteps = new HashMap<>();

  private PlanningRpc(PlanFeaturesRequest request) {
    this.request = request;
    comments = new PlannedComments(request.getCommonStepsList());
    moot = new MootAccess(request.getCommonStepsList());
    target = new Capabilities(request.getCapabilitiesMap());
    around = SentSurroundings.of(request);
    steps = new Contribution(PLANNING, around);
  }

  public static void addTo(Routes routes) {
    routes.add(ProviderGrpc.getPlanFeaturesMethod(), PlanningRpc::planFeatures);
    routes.add(
        ProviderGrpc.getPlanDeclarationsMethod(),
        Feature.SCHEMA_DECLARATIONS,
        PlanningRpc::planDeclarations);
  }

  private static PlannedFeatures planFeatures(PlanFeaturesRequest request) {
    Engines.require(request.getEngine());
    try {
      return new PlanningRpc(request).plan();
    } catch (Refusal refusal) {
      SchemaDiagnostic.Builder problem = ValidationRpc.diagnostic(refusal);
      return PlannedFeatures.newBuilder()
          .setComplete(true)
          .addDiagnostics(
              PlanningDiagnostic.newBuilder()
                  .setCode(PlanningDiagnostic.Code.valueOf(problem.getCode().name()))
                  .setKind(problem.getKind())
                  .setMessage(problem.getMessage()))
          .build();
    }
  }

  private PlannedFeatures plan() {
    List<PlanningTable> changed =
        request.getTablesList().stream()
            .filter(t -> t.getAction() != PlanningTable.Action.CONTEXT)
            .toList();
    List<Operation<?>> changes =
        request.getChangesList().stream().<Operation<?>>map(PlanningRpc::operation).toList();
    AccessOrder.requireObjects(request.getCommonStepsList(), around, changes);
    planTables(changed, changes);
    planChanges(changes);
    for (PlanningTable table : changed) {
      SchemePath path = path(table);
      for (String kind : request.getParentKindsList()) {
        reply
            .addParentsBuilder()
            .setAction(table.getAction())
            .getReceiptBuilder()
            .setSubject(table.getSubject())
            .setKind(kind)
            .setStrategy("the table's steps carry its settings")
            .addAllSteps(tableSteps.getOrDefault(path, List.of()));
      }
    }
    reply.addAllObjects(ObjectReceipts.of(request, steps.bySubject()));
    List<PlanningContribution> contributions =
        steps.build().stream().map(this::amongCommonObjects).toList();
    if (contributions.stream()
            .flatMap(contribution -> contribution.getStepsList().stream())
            .anyMatch(step -> step.getOperation().getPhase() == PlanningOperation.Phase.LIFECYCLE)
        && !request.getTargetFeaturesList().contains(Feature.PLANNING_LIFECYCLE.key())) {
      throw Refusal.unsupported("this plan replaces an object, which needs a newer Ptah");
    }
    return reply.addAllContributions(contributions).build();
  }

  private PlanningContribution amongCommonObjects(PlanningContribution planned) {
    PlanningContribution.Builder contribution = planned.toBuilder();
    comments.repeatEffects(contribution);
    AccessOrder.apply(request, contribution, reply);
    FirstAndLast.apply(request.getCommonStepsList(), reply.getRewritesList(), steps, contribution);
    CommonOrder.apply(request.getCommonStepsList(), reply.getRewritesList(), contribution);
    moot.claimDrops(contribution);
    return contribution.build();
  }

  static Operation<?> operation(PlanningChange change) {
    Operation<?> operation = Envelopes.operation(change.getValue(), Representation.CHANGE);
    if (!operation.subject().equals(Identities.subject(change.getSubject()))) {
      throw Refusal.invalid("the change of %s is filed under another subject", operation.subject());
    }
    return operation;
  }

  private static SchemePath path(PlanningTable table) {
    return Identities.subject(table.getSubject()).path();
  }

  private void planTables(List<PlanningTable> changed, List<Operation<?>> changes) {
    Set<SchemePath> created =
        changed.stream()
            .filter(table -> !table.hasCurrent())
            .map(PlanningRpc::path)
            .collect(Collectors.toSet());

    var planner =
        new TablePlanner(
            target,
            request.getDatabasePath(),
            request.getPolicy().getAllowTableRebuild(),
            request.hasPolicy() ? request.getPolicy().getTableRebuildRequest() : "a newer Ptah",
            request.getTablesList().stream().map(PlanningRpc::path).collect(Collectors.toSet()),
            created);
    var grants = new RebuildGrants(request);
    Map<SchemePath, List<Step.HostStep>> hostSteps = hostSteps();
    var followers = Followers.of(around, changes);
    Map<SchemePath, List<Operation<?>>> facetChanges =
        changes.stream()
            .filter(change -> !change.occupiesPath())
            .collect(Collectors.groupingBy(change -> change.subject().path()));
    for (PlanningTable table : changed) {
      SchemePath path = path(table);
      Optional<Step> vacancy = table.hasCurrent() ? Optional.empty() : moot.vacancy(path);
      List<Step> planned = new ArrayList<>(vacancy.stream().toList());
      planned.addAll(
          planner.plan(
              read(
                  table,
                  hostSteps.getOrDefault(path, List.of()),
                  facetChanges.getOrDefault(path, List.of()),
                  followers)));
      List<StepIdentity> ids = steps.addInOrder(grants.onto(table, planned));
      tableSteps.put(path, ids);
      vacancy.ifPresent(_ -> moot.planned(path, ids.getFirst()));
      boolean rebuilt =
          planned.stream().anyMatch(step -> step.operation().rules() instanceof RebuildRules);
      for (int i = 0; i < planned.size(); i++) {
        List<StepIdentity> sources =
            planned.get(i).replaces().stream()
                .map(step -> request.getCommonSteps(step.position()).getId())
                .toList();
        if (!sources.isEmpty()) {
          var rewrite =
              reply.addRewritesBuilder().addAllSources(sources).setReplacement(ids.get(i));
          if (rebuilt) {
            comments.claim(rewrite);
          }
        }
      }
    }
    for (SchemePath path :
        Stream.concat(hostSteps.keySet().stream(), facetChanges.keySet().stream()).toList()) {
      if (!tableSteps.containsKey(path)) {
        throw Refusal.unsupported("this provider cannot carry out the host's step on %s", path);
      }
    }
  }

  private TableChange read(
      PlanningTable table,
      List<Step.HostStep> hostSteps,
      List<Operation<?>> changes,
      Followers followers) {
    SchemePath path = path(table);
    CapturedFacets held = CapturedFacets.held(table.getCurrent(), changes);
    return new TableChange(
        path,
        Optional.of(table)
            .filter(PlanningTable::hasCurrent)
            .map(t -> held.join(path, ObservedTables.read(path, t.getCurrent()))),
        Optional.of(table)
            .filter(PlanningTable::hasDesired)
            .map(t -> DeclaredTables.compile(t.getDesired(), t.getCurrent(), changes, target))
            .map(declared -> comments.onto(path, table, declared)),
        hostSteps,
        changes,
        held.remainder(Subject.table(path)),
        new TableFeeds(
            table.hasCurrent()
                ? held.known(ChangefeedRules.INSTANCE, Subject.table(path))
                : new Known.Absent<>(),
            CapturedFacets.declared(table.getDesired(), table.getCurrent(), changes)
                .orEmpty(ChangefeedRules.INSTANCE, Subject.table(path)),
            followers));
  }

  /** The host's steps by their table. Its window markers and its common objects stay. */
  private Map<SchemePath, List<Step.HostStep>> hostSteps() {
    return IntStream.range(0, request.getCommonStepsCount())
        .filter(i -> CommonOrder.isPlaceholder(request.getCommonSteps(i)))
        .mapToObj(i ->
            new Step.HostStep(
                i,
                request.getCommonSteps(i).getMetadata().getEffectsList().stream()
                    .filter(effect -> effect.getAction() != PlanningEffect.Action.READ)
                    .map(PlanningRpc::write)
                    .toList()))
        .filter(step -> !step.writes().isEmpty())
        .collect(Collectors.groupingBy(step -> step.first().subject().path()));
  }

  private static Effect write(PlanningEffect effect) {
    Subject subject = Identities.subject(effect.getSubject());
    return switch (effect.getAction()) {
      case CREATE -> new Effect(subject, Effect.Action.CREATE);
      case DROP -> new Effect(subject, Effect.Action.DROP);
      case ALTER, READ, ACTION_UNSPECIFIED, UNRECOGNIZED ->
          throw Refusal.unsupported(
              "this provider cannot carry out the host's step on %s", subject);
    };
  }

  /** A standalone object's family plans its change. A facet's is among its table's steps. */
  private void planChanges(List<Operation<?>> operations) {
    Map<Subject, Envelope> origins = new HashMap<>();
    for (int i = 0; i < operations.size(); i++) {
      origins.put(operations.get(i).subject(), request.getChanges(i).getValue().getValue());
    }
    Map<Subject, List<StepIdentity>> objectSteps =
        steps.addObjects(target, occasion(), operations, origins);
    for (int i = 0; i < operations.size(); i++) {
      Operation<?> operation = operations.get(i);
      PlanningChange change = request.getChanges(i);
      reply
          .addChangesBuilder()
          .setSubject(change.getSubject())
          .setKind(change.getValue().getValue().getKind())
          .setStrategy(operation.summary().line())
          .addAllSteps(
              operation.occupiesPath()
                  ? objectSteps.getOrDefault(operation.subject(), List.of())
                  : tableSteps.getOrDefault(operation.subject().path(), List.of()));
    }
  }

  private JointPlan.Occasion occasion() {
    return new JointPlan.Occasion(
        false,
        request.getTargetFeaturesList().contains(Feature.PLANNING_CONTEXT_INVENTORY.key()),
        request.getCommonStepsList().stream()
            .filter(step ->
                step.getCommonObject().hasCreateView() || step.getCommonObject().hasDropView())
            .flatMap(step -> step.getMetadata().getEffectsList().stream())
            .filter(effect ->
                effect.getAction() == PlanningEffect.Action.CREATE
                    || effect.getAction() == PlanningEffect.Action.DROP)
            .map(PlanningRpc::write)
            .collect(Collectors.toSet()));
  }

  private static PlannedDeclarations planDeclarations(PlanDeclarationsRequest request) {
    Engines.require(request.getEngine());
    var target = new Capabilities(request.getCapabilitiesMap());
    var reply = PlannedDeclarations.newBuilder().setComplete(true);
    List<Operation<?>> creations = new ArrayList<>();
    Map<Subject, Envelope> origins = new HashMap<>();
    for (ComparisonRecord object : request.getObjectsList()) {
      var rules = ValueModels.rules(object.getKind(), Representation.DESIRED);
      Operation<?> creation =
          Envelopes.value(rules, object.getValue(), Representation.DESIRED).creation();
      try {
        creation.check(target);
      } catch (Refusal refusal) {
        var refused = PlannedDeclarations.newBuilder().setComplete(true);
        refused
            .addDiagnosticsBuilder()
            .setObject(creations.size())
            .setProblem(ValidationRpc.diagnostic(refusal).setKind(object.getKind()));
        return refused.build();
      }
      creations.add(creation);
      origins.put(creation.subject(), object.getValue().getValue());
      Reason strategy = creation.summary();
      reply.addDeclarationsBuilder().setSubject(object.getSubject()).setStrategy(strategy.line());
    }
    try {
      var steps = new Contribution(DECLARATIONS, SentSurroundings.of(request));
      Map<Subject, List<StepIdentity>> ids =
          steps.addObjects(target, JointPlan.Occasion.RENDERING, creations, origins);
      for (int i = 0; i < creations.size(); i++) {
        reply
            .getDeclarationsBuilder(i)
            .addAllSteps(ids.getOrDefault(creations.get(i).subject(), List.of()));
      }
      for (PlanningContribution contribution : steps.build()) {
        PlanningContribution.Builder own = reply.addContributionsBuilder().mergeFrom(contribution);
        AccessOrder.applyToRendering(request.getCommonStepsList(), own);
        FirstAndLast.apply(request.getCommonStepsList(), List.of(), steps, own);
      }
      return reply.build();
    } catch (Refusal refusal) {
      var refused = PlannedDeclarations.newBuilder().setComplete(true);
      refused.addDiagnosticsBuilder().setProblem(ValidationRpc.diagnostic(refusal));
      return refused.build();
    }
  }
}
