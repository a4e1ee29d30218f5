package ptahydb.engine.plan;

import java.util.List;
import ptahydb.engine.family.replication.TransferGuard;
import ptahydb.generated.StreamingQuery;
import ptahydb.generated.Transfer;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Step;
import ptahydb.kernel.plan.Subject;

/**
 * Judges a plan's operations against objects that its planner never saw: Ptah hides what a selector
 * leaves out, and an object may be newer than the plan.
 */
public final class Dependents {
  private final Writers writers;
  private final Writers destroyers;
  private final TransferGuard transfers;

  public Dependents(List<Operation<?>> operations) {
    List<Step> steps = operations.stream().map(Step::new).toList();
    writers = new Writers(steps);
    destroyers = new Writers(steps.stream().filter(step -> endangers(step.operation())).toList());
    transfers = new TransferGuard(steps);
  }

  /** Whether the operation takes away something that another object can name. */
  public static boolean endangers(Operation<?> operation) {
    return (operation.isInScheme() && operation.change() instanceof Change.Drop)
        || (!operation.subject().isPart() && operation.hazard().loss().isPresent());
  }

  /** Refuses if the operations would break an object that they leave as it is. */
  public <T> void protect(ModelValue<T> held, String database) {
    Subject subject = held.subject();
    if (!writers.of(subject).isEmpty()) {
      return;
    }
    Needs.protectKept(held, database, writers);
    if (held.value() instanceof Transfer transfer) {
      transfers.protect(subject, transfer);
    } else if (held.value() instanceof StreamingQuery
        && Needs.resolve(held.rules().needs(held.value()), database).stream()
            .anyMatch(input -> !destroyers.of(input).isEmpty())) {
      throw Refusal.precondition(
          "%s runs over an object that the plan changes; select it too, or stop it first", subject);
    }
  }
}
