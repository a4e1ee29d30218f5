package ptahydb.workbench.plan;

import java.util.Optional;
import java.util.Set;
import ptahydb.wire.CommonObjectChange;
import ptahydb.wire.CommonPlanningStep;
import ptahydb.wire.Engine;
import ptahydb.wire.PlanningEffect.Action;
import ptahydb.workbench.compare.AccessChanges;
import ptahydb.workbench.compare.CommonChanges;
import ptahydb.workbench.schema.Key;

/** What Ptah says that a change of a common object reads and writes. */
final class CommonFootprints {

  private final Engine engine;
  private final Set<Key> tables;

  CommonFootprints(Engine engine, Set<Key> tables) {
    this.engine = engine;
    this.tables = tables;
  }

  void describe(CommonObjectChange change, CommonPlanningStep.Builder step) {
    step.setCommonObject(change);
    Key object = Key.of(CommonChanges.subject(engine.getId(), change));
    Key role = Key.object("role", "", object.name());
    switch (change.getOperationCase()) {
      case CREATE_VIEW -> add(step, object, Action.CREATE);
      case DROP_VIEW -> add(step, object, Action.DROP);
      case SET_COMMENT ->
          object
              .owningTable()
              .ifPresentOrElse(
                  table -> beside(step, table, object.resource("comment")),
                  () -> add(step, object, Action.ALTER));
      case CREATE_ROLE -> add(step, role, Action.CREATE);
      case DROP_ROLE -> add(step, role, Action.DROP);
      case GRANT, REVOKE -> access(step, object);
      default -> add(step, role, Action.ALTER);
    }
  }

  private void access(CommonPlanningStep.Builder step, Key object) {
    Optional<Key> selected = AccessChanges.providersObject(engine, object);
    if (selected.isPresent()) {
      beside(step, selected.get(), selected.get().resource("object_access"));
    } else if (object.kind().equals(Key.TABLE)) {
      beside(step, object, object.resource("access"));
    } else if (object.kind().equals("schema")) {
      add(step, object, Action.ALTER);
    }
  }

  /** Writing the object itself would make the step a second writer beside the object's owner. */
  private void beside(CommonPlanningStep.Builder step, Key object, Key resource) {
    if (tables.contains(object)) {
      step.setParent(object.identity());
    }
    add(step, object, Action.READ);
    add(step, resource, Action.ALTER);
  }

  private static void add(CommonPlanningStep.Builder step, Key subject, Action action) {
    step.getMetadataBuilder().addEffectsBuilder().setSubject(subject.identity()).setAction(action);
  }
}
