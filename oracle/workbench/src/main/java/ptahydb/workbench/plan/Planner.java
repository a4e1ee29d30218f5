package ptahydb.workbench.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ptahydb.wire.CapturedFeatures;
import ptahydb.wire.CommonObjectChange;
import ptahydb.wire.CommonPlanningStep;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.ModelDeclarations;
import ptahydb.wire.ModelPlanning;
import ptahydb.wire.PlanDeclarationsRequest;
import ptahydb.wire.PlanFeaturesRequest;
import ptahydb.wire.PlannedDeclarations;
import ptahydb.wire.PlannedFeatures;
import ptahydb.wire.PlanningContribution;
import ptahydb.wire.PlanningMetadata;
import ptahydb.wire.PlanningPolicy;
import ptahydb.wire.PlanningRewrite;
import ptahydb.wire.PlanningStatementStyle;
import ptahydb.wire.PlanningTable;
import ptahydb.wire.PlanningTables;
import ptahydb.wire.ProviderGrpc;
import ptahydb.workbench.Failure;
import ptahydb.workbench.compare.AccessChanges;
import ptahydb.workbench.compare.CommonChanges;
import ptahydb.workbench.compare.Differences;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Features;
import ptahydb.workbench.schema.Key;
import ptahydb.workbench.schema.Validation;

/** Asks each of the provider's planning services for its steps, and puts them in order. */
public final class Planner {

  private final Target target;
  private final Differences differences;
  private final List<CommonPlanningStep> common;
  private final List<PlanningContribution> contributions = new ArrayList<>();
  private final List<PlanningRewrite> rewrites = new ArrayList<>();
  private final List<String> refusals = new ArrayList<>();

  private Planner(Target target, Differences differences, String stepOwner) {
    this.target = target;
    this.differences = differences;
    this.common = CommonSteps.of(stepOwner, target.engine(), differences);
  }

  /** The operations that remove the differences. */
  public static List<PlannedChange> plan(
      Target target, Differences differences, boolean allowRebuild) {
    if (differences.isEmpty()) {
      return List.of();
    }
    target.host().require("planning.statement-style", "planning");
    Planner planner = new Planner(target, differences, CommonSteps.PLAN_OWNER);
    planner.planFeatures(
        PlanningPolicy.newBuilder()
            .setStatementStyle(PlanningStatementStyle.PLANNING_STATEMENT_STYLE_EXACT)
            .setAllowTableRebuild(allowRebuild));
    return planner.schedule();
  }

  /** The operations that create a schema, with nothing known or assumed about a database. */
  public static List<PlannedChange> create(Target target, DesiredSchema schema) {
    Validation.require(target, schema);
    List<PlanningTable> tables =
        schema.capturedTables().stream()
            .map(table ->
                PlanningTable.newBuilder()
                    .setSubject(table.getSubject())
                    .setAction(PlanningTable.Action.CREATE)
                    .setDesired(table.getDeclaration())
                    .build())
            .toList();
    CommonChanges common = CommonChanges.creating(target, schema.common(), tables);
    Planner planner =
        new Planner(
            target,
            new Differences(tables, List.of(), List.of(), common),
            CommonSteps.RENDER_OWNER);
    planner.planFeatures(
        PlanningPolicy.newBuilder()
            .setStatementStyle(PlanningStatementStyle.PLANNING_STATEMENT_STYLE_ANNOTATED));
    planner.planDeclarations(schema);
    // A provider may create its object after the host's steps, so a grant on one comes last.
    return planner.schedule().stream()
        .sorted(Comparator.comparing(change -> grantsOnProvidersObject(target, change)))
        .toList();
  }

  private static boolean grantsOnProvidersObject(Target target, PlannedChange planned) {
    return planned instanceof PlannedChange.Common(CommonObjectChange change)
        && change.hasGrant()
        && AccessChanges.providersObject(target.engine(), Key.of(change.getGrant().getTarget()))
            .isPresent();
  }

  private void planFeatures(PlanningPolicy.Builder policy) {
    List<ModelPlanning> services = target.engine().getPlanningList();
    requireServed(
        differences.changes().stream().map(Differences::kindOf),
        services,
        ModelPlanning::getChangeKindsList);
    requireServed(kindsInChangedTables(), services, ModelPlanning::getParentKindsList);
    for (ModelPlanning service : services) {
      PlanFeaturesRequest.Builder request =
          PlanFeaturesRequest.newBuilder()
              .setPlanningId(service.getId())
              .addAllChanges(
                  Differences.ofKinds(differences.changes(), service.getChangeKindsList()));
      boolean assessesTables =
          differences.changesTables()
              && (service.getParentKindsCount() > 0 || service.getOwnsTables());
      if (assessesTables) {
        request.addAllParentKinds(service.getParentKindsList());
      }
      boolean assessesObjects = service.getContextKindsCount() > 0;
      if (assessesObjects) {
        request.addAllContextKinds(service.getContextKindsList());
        differences.objects().addTo(request, differences.changes());
      }
      if (assessesTables || assessesObjects || request.getChangesCount() > 0) {
        ask(service, request, policy);
      }
    }
    Validation.refuseAny(refusals);
  }

  private void ask(
      ModelPlanning service, PlanFeaturesRequest.Builder request, PlanningPolicy.Builder policy) {
    boolean outlined = service.getTables() == PlanningTables.PLANNING_TABLES_OUTLINED;
    UnaryOperator<PlanningTable> sent =
        outlined ? Planner::outline : TableGrants.of(target, differences.common());
    differences.tables().forEach(table -> request.addTables(sent.apply(table)));
    request.addAllCommonSteps(common).setDatabasePath(target.databasePath());
    if (target.carriesCommonObjects()) {
      request
          .setDesiredCommon(differences.common().desired())
          .setCurrentCommon(differences.common().current());
    }
    if (target.host().negotiated("planning.policy")) {
      request.setPolicy(policy.setTableRebuildRequest("--allow-table-rebuild"));
    }
    PlannedFeatures reply = target.call(ProviderGrpc.getPlanFeaturesMethod(), request.build());
    contributions.addAll(reply.getContributionsList());
    rewrites.addAll(reply.getRewritesList());
    reply
        .getDiagnosticsList()
        .forEach(one -> refusals.add(Validation.line(one.getObject(), one.getMessage())));
  }

  private void planDeclarations(DesiredSchema schema) {
    List<ModelDeclarations> services = target.engine().getDeclarationsList();
    List<ComparisonRecord> objects = schema.features().objects();
    requireServed(
        objects.stream().map(ComparisonRecord::getKind), services, ModelDeclarations::getKindsList);
    for (ModelDeclarations service : services) {
      List<ComparisonRecord> own =
          objects.stream().filter(one -> service.getKindsList().contains(one.getKind())).toList();
      if (!own.isEmpty()) {
        PlannedDeclarations reply =
            target.call(
                ProviderGrpc.getPlanDeclarationsMethod(),
                PlanDeclarationsRequest.newBuilder()
                    .setDeclarationId(service.getId())
                    .addAllObjects(Features.numbered(own))
                    .addAllTables(schema.capturedTables())
                    .addAllCommonSteps(common)
                    .build());
        contributions.addAll(reply.getContributionsList());
        reply.getDiagnosticsList().forEach(one -> refusals.add(Validation.line(one.getProblem())));
      }
    }
    Validation.refuseAny(refusals);
  }

  private List<PlannedChange> schedule() {
    contributions.stream()
        .flatMap(contribution -> contribution.getStepsList().stream())
        .filter(
            step -> step.getMetadata().getTransaction() == PlanningMetadata.Transaction.REQUIRED)
        .findFirst()
        .ifPresent(step -> {
          throw Failure.rejected(
              "the step %s requires a transaction, and YDB has no transactional DDL",
              step.getId().getName());
        });
    return PlanGraph.schedule(common, contributions, rewrites);
  }

  private Stream<String> kindsInChangedTables() {
    return differences.tables().stream()
        .filter(table -> table.getAction() != PlanningTable.Action.CONTEXT)
        .flatMap(
            table -> Stream.of(table.getDesired().getFeatures(), table.getCurrent().getFeatures()))
        .map(CapturedFeatures::getFacets)
        .flatMap(state -> state.getRecordsList().stream())
        .map(ComparisonRecord::getKind);
  }

  private static <S> void requireServed(
      Stream<String> kinds, List<S> services, Function<S, List<String>> served) {
    Set<String> unserved = kinds.collect(Collectors.toCollection(HashSet::new));
    services.forEach(service -> served.apply(service).forEach(unserved::remove));
    if (!unserved.isEmpty()) {
      throw Failure.rejected("no service plans %s", unserved);
    }
  }

  private static PlanningTable outline(PlanningTable table) {
    PlanningTable.Builder outline =
        PlanningTable.newBuilder().setSubject(table.getSubject()).setAction(table.getAction());
    String name = table.getSubject().getName().getSource();
    if (table.hasDesired()) {
      outline.getDesiredBuilder().setName(name);
    }
    if (table.hasCurrent()) {
      outline.getCurrentBuilder().setName(name);
    }
    return outline.build();
  }
}
