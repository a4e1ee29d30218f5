package ptahydb.workbench.cli;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import ptahydb.wire.Reference;
import ptahydb.wire.Unit;
import ptahydb.workbench.Failure;
import ptahydb.workbench.database.Export;
import ptahydb.workbench.database.Inspection;
import ptahydb.workbench.dev.DevRun;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.schema.Coverage;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Key;
import ptahydb.workbench.schema.Slot;
import ptahydb.workbench.schema.Values;

/**
 * Tries a plan on a dev database. An operation is bound to the database it was planned for, so the
 * target's schema is made there, and the same change is planned again.
 */
record Rehearsal(
    DatabaseSession target, List<String> schemas, Function<DatabaseSession, DatabasePlan> planner) {

  void run(DevRun dev, DatabasePlan real) {
    DatabaseSession session = dev.session();
    DesiredSchema held =
        readableOn(session, Export.of(target.target(), Inspection.read(target, schemas)));
    DesiredSchema moved = held.with(Values.bind(session.target(), held.features()));
    dev.execute(DatabasePlan.of(session, moved, schemas, false).units());

    DatabasePlan again = planner.apply(session);
    List<String> wanted = signatures(real, target);
    List<String> planned = signatures(again, session);
    if (!planned.equals(wanted)) {
      throw new Failure("the dev database's plan %s is not the target's plan %s", planned, wanted);
    }
    dev.execute(again.units());
  }

  /** Without the objects that the dev database reads nothing of, such as a realm's pools. */
  private DesiredSchema readableOn(DatabaseSession dev, DesiredSchema held) {
    var known =
        new Coverage(
            Inspection.read(dev, schemas).features().coverage(),
            dev.receipt().getIdentifiers().getSchemaSeparator());
    Set<Key> unread =
        held.features().objects().stream()
            .map(Slot::of)
            .filter(slot -> Coverage.isUnknown(known.of(slot)))
            .map(Slot::subject)
            .collect(Collectors.toSet());
    return held.only(key -> !unread.contains(key));
  }

  /** What each unit does and to what, whichever database it names. */
  private static List<String> signatures(DatabasePlan plan, DatabaseSession session) {
    return plan.units().stream().map(unit -> signature(unit, session)).toList();
  }

  private static String signature(Unit unit, DatabaseSession session) {
    if (unit.hasSql()) {
      return unit.getSql().replace(session.receipt().getDatabase(), "");
    }
    Reference owner = unit.getNative().getOwner();
    return String.join(
        " ",
        unit.getNative().getKind(),
        owner.getSchema(),
        String.join("/", owner.getPathList()),
        owner.getName());
  }
}
