package ptahydb.workbench.plan;

import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import ptahydb.wire.CommonObjectSupport.Kind;
import ptahydb.wire.ObservedGrant;
import ptahydb.wire.PlanningTable;
import ptahydb.wire.PlanningTableGrants;
import ptahydb.workbench.compare.CommonChanges;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.Coverage;
import ptahydb.workbench.schema.Key;
import ptahydb.workbench.schema.Privilege;

/** Gives each held table of a planning request its grants, the ones that the plan revokes too. */
final class TableGrants {

  private TableGrants() {}

  static UnaryOperator<PlanningTable> of(Target target, CommonChanges common) {
    if (!target.host().negotiated("planning.table-grants")) {
      return table -> table;
    }
    boolean read =
        common.current().getCoverageList().stream()
            .anyMatch(
                one -> one.getKind() == Kind.GRANT && !Coverage.isUnknown(one.getKnowledge()));
    Map<Key, List<Privilege>> held =
        Stream.concat(common.access().kept().stream(), common.access().revoked().stream())
            .sorted()
            .collect(groupingBy(Privilege::object));
    return table -> {
      PlanningTableGrants.Builder grants = PlanningTableGrants.newBuilder().setComplete(read);
      for (Privilege one : held.getOrDefault(Key.of(table.getSubject()), List.of())) {
        grants.addGrants(
            ObservedGrant.newBuilder()
                .setRole(one.role())
                .setPrivilege(one.name())
                .setTarget(one.object().reference(target.engine().getId())));
      }
      return table.hasCurrent() ? table.toBuilder().setCurrentGrants(grants).build() : table;
    };
  }
}
