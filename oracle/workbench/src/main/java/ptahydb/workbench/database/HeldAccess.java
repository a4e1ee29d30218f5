package ptahydb.workbench.database;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ptahydb.wire.DeclaredCommonObjects;
import ptahydb.wire.ObservedCommonObjects;
import ptahydb.wire.ObservedRole;
import ptahydb.wire.RoleMembership;
import ptahydb.wire.SQLRole;
import ptahydb.workbench.schema.Key;
import ptahydb.workbench.schema.Privilege;

/** Roles, memberships and grants, between a read and the declarations that would make them. */
public final class HeldAccess {

  private HeldAccess() {}

  /** The note that counts the roles a read leaves out, if it leaves any out. */
  public static Optional<String> note(ObservedCommonObjects held) {
    String reason = held.getRolesOutOfScopeReason();
    return Optional.of(held.getRolesOutOfScopeCount())
        .filter(count -> count > 0)
        .map(count ->
            "note: this read leaves out %d roles because %s"
                .formatted(count, reason.isEmpty() ? "nothing in it refers to them" : reason));
  }

  /** A read of some schemas keeps only the grants that lie in them. */
  static ObservedCommonObjects within(List<String> schemas, ObservedCommonObjects held) {
    return schemas.isEmpty()
        ? held
        : held.toBuilder()
            .clearGrants()
            .addAllGrants(
                held.getGrantsList().stream()
                    .filter(grant -> Privilege.within(schemas, Key.of(grant.getTarget())))
                    .toList())
            .build();
  }

  /** Leaves out what comes with a new object or a new cluster. */
  static DeclaredCommonObjects declaring(String engine, ObservedCommonObjects held) {
    DeclaredCommonObjects.Builder declared = DeclaredCommonObjects.newBuilder();
    Map<String, List<String>> groups =
        held.getMembershipsList().stream()
            .filter(one -> !one.getGroup().equals(one.getMember()))
            .collect(
                groupingBy(RoleMembership::getMember, mapping(RoleMembership::getGroup, toList())));
    for (ObservedRole role : held.getRolesList()) {
      declared
          .addRolesBuilder()
          .setName(role.getName())
          .setGroup(role.getGroup())
          .setLogin(role.getLogin())
          .setInherit(role.getInherit())
          .addAllMemberOf(groups.getOrDefault(role.getName(), List.of()));
    }
    Set<String> outside = Set.copyOf(held.getRolesOutOfScopeList());
    held.getGrantsList().stream()
        .filter(grant -> !grant.getImplicit())
        .map(Privilege::of)
        .filter(one ->
            !(one.object().kind().equals(Privilege.DATABASE) && outside.contains(one.role())))
        .sorted()
        .forEach(one -> declared.addGrants(one.grant(engine)));
    return declared.build();
  }

  static void predict(
      String engine, DeclaredCommonObjects prepared, ObservedCommonObjects.Builder held) {
    for (SQLRole role : prepared.getRolesList()) {
      held.addRolesBuilder()
          .setName(role.getName())
          .setGroup(role.getGroup())
          .setLogin(role.getLogin())
          .setInherit(role.getInherit());
      role.getMemberOfList()
          .forEach(group -> held.addMembershipsBuilder().setGroup(group).setMember(role.getName()));
    }
    Privilege.of(prepared.getGrantsList(), false)
        .distinct()
        .forEach(one ->
            held.addGrantsBuilder()
                .setRole(one.role())
                .setPrivilege(one.name())
                .setTarget(one.object().reference(engine)));
  }
}
