package ptahydb.engine.lint.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Action;
import ptahydb.engine.statement.Command;
import ptahydb.generated.Capability;

/** A capability that a clause of a statement needs. {@code kind} is INDEX or COLUMN. */
public record Need(Capability capability, String table, String kind, String object, String clause) {
  public static List<Need> of(Command command) {
    if (!(command instanceof Command.OnTable statement)) {
      return List.of();
    }
    String table = statement.table();
    boolean existing = statement instanceof Command.AlterTable;
    List<Need> needs = new ArrayList<>();
    for (Action action : statement.actions()) {
      if (existing && action instanceof Action.AddColumn column && column.hasDefault()) {
        needs.add(
            new Need(
                Capability.ADD_COLUMN_WITH_DEFAULT, table, "COLUMN", column.name(), "ADD COLUMN"));
      } else if (action instanceof Action.AddIndex index) {
        String clause = existing ? "ADD INDEX" : "CREATE TABLE";
        for (Capability capability : ofIndex(index, existing)) {
          needs.add(new Need(capability, table, "INDEX", index.name(), clause));
        }
      }
    }
    return needs;
  }

  /** The first need for this capability, on a target that lacks it. */
  static Optional<Need> unmet(Step step, Target target, Capability capability) {
    return target.capabilities().has(capability)
        ? Optional.empty()
        : of(step.command()).stream().filter(need -> need.capability == capability).findFirst();
  }

  private static List<Capability> ofIndex(Action.AddIndex index, boolean onExistingTable) {
    if (index.vector()) {
      return index.options().is("VECTOR_TYPE", "bit")
          ? List.of(Capability.VECTOR_INDEXES, Capability.VECTOR_BIT_TYPE)
          : List.of(Capability.VECTOR_INDEXES);
    }
    return index.unique() && onExistingTable
        ? List.of(Capability.UNIQUE_INDEX_ON_EXISTING_TABLE)
        : List.of();
  }
}
