package ptahydb.engine.family.external;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ptahydb.engine.plan.Needs;
import ptahydb.engine.table.StorageRules;
import ptahydb.engine.table.TableRules;
import ptahydb.engine.table.TtlRules;
import ptahydb.generated.DataSource;
import ptahydb.generated.TableTtl;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.JointPlan;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Step;
import ptahydb.kernel.plan.Subject;

/** YDB neither drops nor replaces a data source while the TTL of a table names it. */
final class TieredTables {

  private TieredTables() {}

  /** Takes each such TTL off for the time of a replacement, unless its table's own steps do. */
  static void letGo(JointPlan plan) {
    Map<Subject, Change<DataSource>> changed = new HashMap<>();
    plan.changes(DataSourceRules.INSTANCE).stream()
        .filter(source -> source.change().before().isPresent())
        .forEach(source -> changed.put(source.subject(), source.change()));
    if (changed.isEmpty()) {
      return;
    }
    Set<Subject> released =
        plan.steps().stream()
            .map(Step::operation)
            .filter(step -> step.rules() instanceof TtlRules || step.rules() instanceof TableRules)
            .map(Operation::subject)
            .collect(Collectors.toSet());
    plan.around()
        .held(StorageRules.INSTANCE)
        .values()
        .forEach((table, storage) ->
            storage
                .ttl()
                .filter(_ -> !released.contains(table))
                .ifPresent(ttl -> letGo(plan, table, ttl, changed)));
  }

  private static void letGo(
      JointPlan plan, Subject table, TableTtl ttl, Map<Subject, Change<DataSource>> changed) {
    List<Subject> sources =
        Needs.resolve(TtlRules.INSTANCE.needs(ttl), plan.around().databasePath()).stream()
            .filter(changed::containsKey)
            .toList();
    for (Subject source : sources) {
      if (changed.get(source) instanceof Change.Drop) {
        throw Needs.dropped(table, source);
      }
    }
    if (!sources.isEmpty()) {
      plan.addInOrder(
          sources.getFirst(),
          Stream.<Change<TableTtl>>of(new Change.Drop<>(ttl), new Change.Create<>(ttl))
              .map(change -> new Step(new Operation<>(TtlRules.INSTANCE, table, change)))
              .toList());
    }
  }
}
