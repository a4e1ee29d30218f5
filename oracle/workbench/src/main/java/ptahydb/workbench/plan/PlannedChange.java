package ptahydb.workbench.plan;

import ptahydb.wire.CommonObjectChange;
import ptahydb.wire.PlanningOperation;

/** One thing that a plan does, in its turn. */
public sealed interface PlannedChange {

  /** A step of the provider. */
  record Native(PlanningOperation operation) implements PlannedChange {}

  /** A step of the host that no step of the provider claimed. */
  record Common(CommonObjectChange change) implements PlannedChange {}
}
