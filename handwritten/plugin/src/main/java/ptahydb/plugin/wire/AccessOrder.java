package ptahydb.plugin.wire;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.engine.Families;
import ptahydb.engine.access.GrantTarget;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.plan.Surroundings;
import ptahydb.wire.CommonObjectChange;
import ptahydb.wire.CommonPlanningStep;
import ptahydb.wire.PlanFeaturesRequest;
import ptahydb.wire.PlannedFeatures;
import ptahydb.wire.PlanningContribution;
import ptahydb.wire.PlanningEffect;
import ptahydb.wire.PlanningEffect.Action;
import ptahydb.wire.PlanningOperation.Phase;
import ptahydb.wire.PlanningStep;
import ptahydb.wire.StepIdentity;

/**
 * Orders the host's grants and revocations on standalone objects, which the host leaves to their
 * owner: a revocation goes before every write of its object, and a grant after.
 */
public final class AccessOrder {
  private final PlanningContribution.Builder own;
  private final Map<Subject, List<Use>> uses = new LinkedHashMap<>();
  private final Set<StepIdentity> ordered;
  private final boolean createsViews;

  private record Use(PlanningStep.Builder step, Action action) {}

  private AccessOrder(List<CommonPlanningStep> host, PlanningContribution.Builder own) {
    this.own = own;
    for (PlanningStep.Builder step : own.getStepsBuilderList()) {
      for (PlanningEffect effect : step.getMetadata().getEffectsList()) {
        if (effect.getSubject().getPathCount() == 0) {
          uses.computeIfAbsent(Identities.subject(effect.getSubject()), _ -> new ArrayList<>())
              .add(new Use(step, effect.getAction()));
        }
      }
    }
    ordered =
        own.getDependenciesList().stream()
            .flatMap(edge -> Stream.of(edge.getBefore(), edge.getAfter()))
            .collect(toSet());
    createsViews = host.stream().anyMatch(step -> step.getCommonObject().hasCreateView());
  }

  public static void apply(
      PlanFeaturesRequest request,
      PlanningContribution.Builder own,
      PlannedFeatures.Builder reply) {
    List<CommonPlanningStep> host = request.getCommonStepsList();
    Set<GrantTarget> declared =
        request.getDesiredCommon().getGrantsList().stream()
            .filter(grant -> !grant.getRevoked())
            .map(grant -> AccessObjects.target(grant.getTarget()))
            .collect(toSet());
    var order = new AccessOrder(host, own);
    Map<Subject, List<CommonPlanningStep>> revocations = new LinkedHashMap<>();
    for (CommonPlanningStep step : host) {
      if (step.getCommonObject().hasGrant()) {
        order.grant(step, declared);
      } else if (step.getCommonObject().hasRevoke()) {
        standalone(step)
            .ifPresent(
                object -> revocations.computeIfAbsent(object, _ -> new ArrayList<>()).add(step));
      }
    }
    revocations.forEach((object, steps) -> order.revoke(object, steps, reply));
    order.fillDirectories(host);
  }

  /** In a rendering, the host itself puts a grant on a standalone object last. */
  public static void applyToRendering(
      List<CommonPlanningStep> host, PlanningContribution.Builder own) {
    new AccessOrder(host, own).fillDirectories(host);
  }

  /** Refuses a grant that could only fail after the steps before it have run. */
  public static void requireObjects(
      List<CommonPlanningStep> host, Surroundings around, List<Operation<?>> changes) {
    Set<Subject> changed = changes.stream().map(Operation::subject).collect(toSet());
    for (CommonPlanningStep step : host) {
      standalone(step)
          .filter(object -> step.getCommonObject().hasGrant() && !changed.contains(object))
          .filter(object ->
              around.held(Families.ofKind(object.kind()).orElseThrow()).known(object)
                  instanceof Known.Absent)
          .ifPresent(object -> {
            throw Refusal.invalid(
                "the plan grants a permission on %s, which does not exist and which it does not create",
                object);
          });
    }
  }

  /** The object of a step that the host's later steps do not wait for. */
  static Optional<Subject> standalone(CommonPlanningStep step) {
    return target(step.getCommonObject()).flatMap(GrantTarget::object);
  }

  static Optional<GrantTarget> target(CommonObjectChange change) {
    return Optional.of(change)
        .filter(one -> one.hasGrant() || one.hasRevoke())
        .map(one ->
            AccessObjects.target((one.hasGrant() ? one.getGrant() : one.getRevoke()).getTarget()));
  }

  /** A grant on a dropped table that no schema declares reverses a revoke, and is moot. */
  private void grant(CommonPlanningStep grant, Set<GrantTarget> declared) {
    GrantTarget target = target(grant.getCommonObject()).orElseThrow();
    Subject object = target.object().orElse(Subject.object(target.kind(), target.path()));
    if (has(object, Action.DROP)
        && !has(object, Action.CREATE)
        && (target.object().isPresent() || declared.contains(target))) {
      throw Refusal.invalid(
          "the schema grants a permission on %s, which this plan drops; declare it, or remove the grant",
          target);
    }
    if (target.object().isPresent()) {
      writes(object).forEach(write -> order(write.getId(), grant.getId()));
    }
  }

  /**
   * YDB makes a directory with its first object, and grants nothing on a path that holds nothing.
   */
  private void fillDirectories(List<CommonPlanningStep> host) {
    Map<SchemePath, StepIdentity> firstGrants = new HashMap<>();
    for (CommonPlanningStep step : host) {
      target(step.getCommonObject())
          .filter(target ->
              step.getCommonObject().hasGrant() && target.kind().equals(GrantTarget.DIRECTORY))
          .ifPresent(directory -> firstGrants.putIfAbsent(directory.path(), step.getId()));
    }
    // A directory that loses an object exists, and a creation there may have to wait for that drop.
    uses.keySet().stream()
        .filter(object -> has(object, Action.DROP))
        .forEach(object -> object.path().ancestors().forEach(firstGrants::remove));
    uses.forEach((object, all) -> {
      for (Use use : all) {
        if (use.action() == Action.CREATE
            && use.step().getOperation().getPhase() == Phase.LIFECYCLE) {
          object.path().ancestors().stream()
              .map(firstGrants::get)
              .filter(Objects::nonNull)
              .forEach(grant -> order(use.step().getId(), grant));
        }
      }
    });
  }

  private void revoke(
      Subject object, List<CommonPlanningStep> revocations, PlannedFeatures.Builder reply) {
    List<PlanningStep.Builder> writes = writes(object);
    if (has(object, Action.DROP) && isFreeToMove(object, writes.getFirst())) {
      absorb(revocations, writes.getFirst(), reply);
    } else {
      writes.forEach(write -> revocations.forEach(one -> order(one.getId(), write.getId())));
    }
  }

  /** A step that stands for revocations runs in their place, ahead of the host's other steps. */
  private boolean isFreeToMove(Subject object, PlanningStep.Builder drop) {
    return uses.getOrDefault(object, List.of()).size() == 1
        && drop.getOperation().getPhase() == Phase.DEFAULT
        && !ordered.contains(drop.getId())
        && !createsViews;
  }

  /** A drop takes the access list with it. It must repeat what the revocations write. */
  private static void absorb(
      List<CommonPlanningStep> revocations,
      PlanningStep.Builder drop,
      PlannedFeatures.Builder reply) {
    reply
        .addRewritesBuilder()
        .setReplacement(drop.getId())
        .addAllSources(revocations.stream().map(CommonPlanningStep::getId).toList());
    revocations.getFirst().getMetadata().getEffectsList().stream()
        .filter(effect -> effect.getAction() != Action.READ)
        .forEach(drop.getMetadataBuilder()::addEffects);
  }

  private boolean has(Subject object, Action action) {
    return uses.getOrDefault(object, List.of()).stream().anyMatch(use -> use.action() == action);
  }

  private List<PlanningStep.Builder> writes(Subject object) {
    return uses.getOrDefault(object, List.of()).stream()
        .filter(use -> use.action() != Action.READ)
        .map(Use::step)
        .toList();
  }

  private void order(StepIdentity before, StepIdentity after) {
    own.addDependenciesBuilder().setBefore(before).setAfter(after);
  }
}
