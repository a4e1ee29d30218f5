package ptahydb.workbench.cli;

import java.io.PrintWriter;
import java.util.List;
import ptahydb.wire.ExecutionInput;
import ptahydb.wire.Unit;
import ptahydb.workbench.compare.SchemaComparison;
import ptahydb.workbench.database.Inspection;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.plan.Planner;
import ptahydb.workbench.plan.Rendering;
import ptahydb.workbench.schema.DesiredSchema;

/** What it takes to bring a database to a declared schema, ready to approve and to run. */
public record DatabasePlan(List<Unit> units, List<ExecutionInput> inputs, List<String> preview) {

  public static DatabasePlan of(
      DatabaseSession session, DesiredSchema desired, List<String> schemas, boolean allowRebuild) {
    Target target = session.target();
    Rendering rendering =
        new Rendering(
            target,
            Planner.plan(
                target,
                SchemaComparison.compare(
                    target, desired.within(schemas), Inspection.read(session, schemas)),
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
