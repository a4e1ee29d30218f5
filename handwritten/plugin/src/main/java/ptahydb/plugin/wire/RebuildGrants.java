package ptahydb.plugin.wire;

import static ptahydb.kernel.Reason.name;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import ptahydb.engine.access.Grant;
import ptahydb.engine.access.GrantTarget;
import ptahydb.engine.access.Permissions;
import ptahydb.engine.table.RebuildRules;
import ptahydb.generated.Permission;
import ptahydb.generated.RebuildStage;
import ptahydb.generated.Stage;
import ptahydb.generated.TableGrant;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Step;
import ptahydb.wire.CommonPlanningStep;
import ptahydb.wire.ObservedGrant;
import ptahydb.wire.PlanFeaturesRequest;
import ptahydb.wire.PlanningTable;

/** A migration file reads no server, so the text of a rebuild states the grants that it keeps. */
public final class RebuildGrants {
  private final String database;
  private final Capabilities capabilities;
  private final Set<Grant> revoked = new HashSet<>();

  public RebuildGrants(PlanFeaturesRequest request) {
    database = request.getDatabasePath();
    capabilities = new Capabilities(request.getCapabilitiesMap());
    for (CommonPlanningStep step : request.getCommonStepsList()) {
      if (step.getCommonObject().hasRevoke()) {
        Grant all = AccessObjects.grant(step.getCommonObject().getRevoke());
        all.permissions().forEach(one -> revoked.add(revocation(one, all.target(), all.subject())));
      }
    }
  }

  /** The steps of a table, with the grants on the last of a rebuild's and notes on its first. */
  public List<Step> onto(PlanningTable table, List<Step> planned) {
    if (planned.stream().noneMatch(step -> stage(step, Stage.DROP).isPresent())) {
      return planned;
    }
    var target = new GrantTarget(GrantTarget.TABLE, Identities.subject(table.getSubject()).path());
    List<TableGrant> grants = new ArrayList<>();
    List<Reason> notes = new ArrayList<>();
    if (!table.getCurrentGrants().getComplete()) {
      notes.add(
          Reason.of(
              "The grants of %s were not read, so this text gives none back. A direct apply keeps them.",
              target));
    }
    for (ObservedGrant held : table.getCurrentGrants().getGrantsList()) {
      Optional<Permission> permission = Permissions.declared(held.getPrivilege());
      if (permission.isEmpty()) {
        notes.add(
            Reason.of(
                "No GRANT names %s, so this text does not give it back to %s.",
                name(held.getPrivilege()), name(held.getRole())));
      } else if (!held.getImplicit()
          && !revoked.contains(revocation(permission.get(), target, held.getRole()))) {
        grants.add(
            new TableGrant(
                permission.get().key(), target.written(database, capabilities), held.getRole()));
      }
    }
    return planned.stream()
        .map(step -> stage(step, Stage.CREATE).isPresent() ? noting(step, notes) : step)
        .map(step -> stage(step, Stage.DROP).map(drop -> granting(step, drop, grants)).orElse(step))
        .toList();
  }

  private static Optional<RebuildStage> stage(Step step, Stage wanted) {
    return step.operation().change().after().orElse(null) instanceof RebuildStage stage
            && stage.stage() == wanted
        ? Optional.of(stage)
        : Optional.empty();
  }

  private static Step noting(Step step, List<Reason> more) {
    List<Reason> notes = new ArrayList<>(step.notes());
    notes.addAll(more);
    return step.noting(notes.toArray(Reason[]::new));
  }

  private static Step granting(Step step, RebuildStage drop, List<TableGrant> grants) {
    var granting =
        new Change.Create<>(RebuildStage.SHAPE.edit(drop).set(RebuildStage.GRANTS, grants).build());
    return new Step(
        new Operation<>(RebuildRules.INSTANCE, step.operation().subject(), granting)
            .basedOn(step.operation().basis()),
        step.timing(),
        step.replaces(),
        step.notes());
  }

  private static Grant revocation(Permission permission, GrantTarget target, String subject) {
    return new Grant(true, List.of(permission), target, subject);
  }
}
