package ptahydb.workbench.cli;

import java.io.PrintWriter;
import java.util.List;
import ptahydb.wire.ExecutionInput;
import ptahydb.wire.Unit;
import ptahydb.workbench.Failure;
import ptahydb.workbench.compare.SchemaComparison;
import ptahydb.workbench.database.Inspection;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.plan.Planner;
import ptahydb.workbench.plan.Rendering;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.scope.Selection;

/** What it takes to bring a database to a declared schema, ready to approve and to run. */
public record DatabasePlan(List<Unit> units, List<ExecutionInput> inputs, List<String> preview) {

  public static DatabasePlan of(
      DatabaseSession session, DesiredSchema desired, List<String> schemas, boolean allowRebuild) {
    return of(session, desired, schemas, Selection.ALL, allowRebuild);
  }

  public static DatabasePlan of(
      DatabaseSession session,
      DesiredSchema desired,
      List<String> schemas,
      Selection selection,
      boolean allowRebuild) {
    Target target = session.target();
    Selection.Sides sides =
        selection.apply(target, desired.within(target, schemas), Inspection.read(session, schemas));
    sides
        .unmatched()
        .ifPresent(idle -> {
          throw new Failure("%s", idle);
        });
    Rendering rendering =
        new Rendering(
            target,
            Planner.plan(
                target,
                SchemaComparison.compare(target, sides.desired(), sides.current()),
                allowRebuild));
    List<Unit> units = rendering.units();
    return new DatabasePlan(
        units, units.isEmpty() ? List.of() : session.inputsOf(units), rendering.preview());
  }

  public boolean isEmpty() {
    return units.isEmpty();
  }

  void print(PrintWriter out) {
    out.println(isEmpty() ? "Schema is synced, no changes to be made." : "Planned schema changes:");
    preview.forEach(out::println);
  }
}
