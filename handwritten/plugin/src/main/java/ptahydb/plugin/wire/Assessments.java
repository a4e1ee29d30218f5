package ptahydb.plugin.wire;

import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.plan.Effect.Action;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.Operation;
import ptahydb.wire.ChangeSemantics;
import ptahydb.wire.ChangeSemantics.Access;
import ptahydb.wire.ChangeSemantics.Impact;
import ptahydb.wire.NormalizedValue;
import ptahydb.wire.OperationSemantics;

/** What an operation risks and does to access, in the terms of the host's approval policy. */
public final class Assessments {
  private Assessments() {}

  public static Impact impact(Hazard hazard) {
    return Impact.valueOf(hazard.impact().name());
  }

  static NormalizedValue assess(
      NormalizedValue.Builder receipt, Operation<?> operation, Representation representation) {
    Hazard hazard = operation.hazard();
    var semantics =
        access(operation).setImpact(impact(hazard)).setReason(hazard.reason().line()).build();
    if (representation == Representation.OPERATION) {
      return receipt.setOperationSemantics(semantics).build();
    }
    return receipt
        .setChangeSemantics(
            ChangeSemantics.newBuilder()
                .setReplacesOwner(false)
                .setRemovesState(hazard.impact() == Hazard.Impact.DESTRUCTIVE)
                .setImpact(semantics.getImpact())
                .setReason(semantics.getReason())
                .setAccess(semantics.getAccess())
                .setAccessReason(semantics.getAccessReason()))
        .build();
  }

  private static OperationSemantics.Builder access(Operation<?> operation) {
    var semantics = OperationSemantics.newBuilder();
    Action action = operation.occupiesPath() ? operation.change().action() : Action.ALTER;
    return switch (action) {
      case CREATE ->
          semantics
              .setAccess(Access.ACCESS_UNKNOWN)
              .setAccessReason("the object inherits the permissions of its directory");
      case DROP -> semantics.setAccess(Access.NARROWS).setAccessReason("its grants go with it");
      case ALTER, READ -> semantics.setAccess(Access.UNCHANGED).setAccessReason("no grant changes");
    };
  }
}
