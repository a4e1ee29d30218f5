package ptahydb.plugin.wire;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ptahydb.engine.access.GrantTarget;
import ptahydb.engine.table.PlaceholderRules;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Reason;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.plan.Step;
import ptahydb.wire.Change;
import ptahydb.wire.CommonObjectChange;
import ptahydb.wire.CommonPlanningStep;
import ptahydb.wire.PlanningContribution;
import ptahydb.wire.PlanningEffect;
import ptahydb.wire.PlanningStep;
import ptahydb.wire.StepIdentity;

/**
 * Ptah plans a declared revoke on every new table, since some engines grant on a table as they make
 * it, and puts it ahead of the creation. YDB grants nothing then, and refuses a REVOKE on a free
 * path. Such a revoke is therefore written as a statement without effect, and so is the grant that
 * reverses it ahead of the table's drop.
 *
 * <p>The revoke stays the host's step: one of ours in its place would write the table's access, and
 * Ptah refuses a second writer beside its own grants.
 */
public final class MootAccess {
  /** A creation or a drop. The stages of a rebuild are of another kind. */
  private static final String TABLE_OPERATION =
      YdbTable.MODEL.definition(Representation.OPERATION).kind();

  private final Map<SchemePath, StepIdentity> lastRevocations = new HashMap<>();
  private final Map<StepIdentity, StepIdentity> revocationBefore = new HashMap<>();

  public MootAccess(List<CommonPlanningStep> host) {
    for (CommonPlanningStep step : host) {
      if (step.getCommonObject().hasRevoke()) {
        table(step.getCommonObject()).ifPresent(path -> lastRevocations.put(path, step.getId()));
      }
    }
  }

  /**
   * The step that must lead the creation of a table. A revoke counts as a read of its table, and
   * Ptah's graph lets a creation follow a read only across a drop, which this step claims to be.
   */
  public Optional<Step> vacancy(SchemePath created) {
    return Optional.of(created)
        .filter(lastRevocations::containsKey)
        .map(path ->
            PlaceholderRules.step(
                    path, Reason.of("Table %s is new, and holds no permission to revoke.", path))
                .timed(Step.Timing.FLOATING));
  }

  public void planned(SchemePath created, StepIdentity vacancy) {
    revocationBefore.put(vacancy, lastRevocations.get(created));
  }

  /** Call it after the provider's own checks, to which these steps drop nothing. */
  public void claimDrops(PlanningContribution.Builder own) {
    for (PlanningStep.Builder step : own.getStepsBuilderList()) {
      StepIdentity revocation = revocationBefore.get(step.getId());
      if (revocation != null) {
        step.getMetadataBuilder().getEffectsBuilder(0).setAction(PlanningEffect.Action.DROP);
        own.addDependenciesBuilder().setBefore(revocation).setAfter(step.getId());
      }
    }
  }

  /** The ids of the changes of access on a table that a later change creates or drops. */
  public static Set<String> among(List<Change> changes) {
    Set<SchemePath> comingOrGoing = new HashSet<>();
    Set<String> moot = new HashSet<>();
    for (Change change : changes.reversed()) {
      if (table(change.getCommonObject()).filter(comingOrGoing::contains).isPresent()) {
        moot.add(change.getId());
      } else if (change.getNative().getValue().getValue().getKind().equals(TABLE_OPERATION)) {
        comingOrGoing.add(
            Identities.subject(change.getNative().getValue().getNormalizedOwner()).path());
      }
    }
    return moot;
  }

  private static Optional<SchemePath> table(CommonObjectChange change) {
    return AccessOrder.target(change)
        .filter(target -> target.kind().equals(GrantTarget.TABLE))
        .map(GrantTarget::path);
  }
}
