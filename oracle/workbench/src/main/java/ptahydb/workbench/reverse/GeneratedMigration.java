package ptahydb.workbench.reverse;

import java.util.List;
import java.util.stream.Stream;
import ptahydb.workbench.compare.Differences;
import ptahydb.workbench.compare.SchemaComparison;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.plan.Planner;
import ptahydb.workbench.plan.Rendering;
import ptahydb.workbench.schema.CurrentSchema;
import ptahydb.workbench.schema.DesiredSchema;

/** The two texts of a migration: each a list of statements, with their notes as comments. */
public record GeneratedMigration(List<String> up, List<String> down) {

  public static GeneratedMigration of(
      Target target, DesiredSchema desired, CurrentSchema held, boolean allowRebuild) {
    Differences forward = SchemaComparison.compare(target, desired, held);
    List<String> up = text(target, forward, allowRebuild);
    return new GeneratedMigration(
        up,
        up.isEmpty()
            ? up
            : down(target, Reversal.of(target, desired, held, forward), allowRebuild));
  }

  public static List<String> down(Target target, Reversal reversal, boolean allowRebuild) {
    return Stream.concat(
            reversal.notes().stream().map(note -> "-- " + note),
            text(target, reversal.differences(), allowRebuild).stream())
        .toList();
  }

  private static List<String> text(Target target, Differences differences, boolean allowRebuild) {
    return new Rendering(target, Planner.plan(target, differences, allowRebuild)).statements();
  }
}
