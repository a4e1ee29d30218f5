package ptahydb.workbench.compare;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import ptahydb.wire.CommonObjectSupport.Kind;
import ptahydb.wire.DeclaredCommonObjects;
import ptahydb.wire.ModelKnowledge;
import ptahydb.wire.ObservedCommonObjects;
import ptahydb.wire.ObservedGrant;
import ptahydb.wire.ObservedRole;
import ptahydb.wire.PlanningChange;
import ptahydb.wire.RoleMembership;
import ptahydb.wire.SQLRole;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.Coverage;
import ptahydb.workbench.schema.Features;
import ptahydb.workbench.schema.Key;
import ptahydb.workbench.schema.Privilege;

/**
 * Compares roles, memberships and grants. A schema speaks only for the roles it declares: no role
 * is dropped, and nothing is taken from another one unless a revoke says so.
 */
final class AccessComparison {

  private static final Comparator<RoleMembership> BY_GROUP =
      Comparator.comparing(RoleMembership::getGroup).thenComparing(RoleMembership::getMember);

  private final DeclaredCommonObjects declared;
  private final ObservedCommonObjects held;
  private final Set<String> managed;

  private AccessComparison(DeclaredCommonObjects declared, ObservedCommonObjects held) {
    this.declared = declared;
    this.held = held;
    managed = declared.getRolesList().stream().map(SQLRole::getName).collect(toSet());
  }

  /**
   * {@code described} says whether the source speaks for the grants on an object. Ptah plans every
   * declared revoke on one of {@code newTables}, since some engines grant on a table as they make
   * it.
   */
  static AccessChanges between(
      DeclaredCommonObjects prepared,
      ObservedCommonObjects held,
      Predicate<Key> described,
      Set<Key> newTables) {
    return new AccessComparison(prepared, held).compare(described, newTables);
  }

  /**
   * A source that disclaims a provider's object, or leaves out one that stays, keeps its grants.
   */
  static Predicate<Key> described(Target target, Features declared, List<PlanningChange> changes) {
    Set<Key> changed = changes.stream().map(one -> Key.of(one.getSubject())).collect(toSet());
    Set<Key> objects =
        declared.objects().stream().map(one -> Key.of(one.getSubject())).collect(toSet());
    return object ->
        AccessChanges.providersObject(target.engine(), object)
            .map(key -> objects.contains(key) || changed.contains(key))
            .orElse(true);
  }

  private AccessChanges compare(Predicate<Key> described, Set<Key> newTables) {
    Map<String, ObservedRole> roles =
        held.getRolesList().stream().collect(toMap(ObservedRole::getName, role -> role));
    Set<String> outside = Set.copyOf(held.getRolesOutOfScopeList());
    List<SQLRole> created = new ArrayList<>();
    List<SQLRole> altered = new ArrayList<>();
    for (SQLRole role :
        declared.getRolesList().stream().sorted(Comparator.comparing(SQLRole::getName)).toList()) {
      ObservedRole found = roles.get(role.getName());
      if (found == null && !outside.contains(role.getName())) {
        requireRolesRead(role);
        created.add(role.toBuilder().clearMemberOf().build());
      } else if (found != null && found.getGroup() != role.getGroup()) {
        throw new Failure("the role %s cannot change between a user and a group", role.getName());
      } else if (found != null && found.getLogin() != role.getLogin()) {
        altered.add(SQLRole.newBuilder().setName(role.getName()).setLogin(role.getLogin()).build());
      }
    }

    SortedSet<RoleMembership> joined = new TreeSet<>(BY_GROUP);
    joined.addAll(memberships(declared));
    SortedSet<RoleMembership> left = new TreeSet<>(BY_GROUP);
    for (RoleMembership one : held.getMembershipsList()) {
      if (!joined.remove(one) && managed.containsAll(List.of(one.getGroup(), one.getMember()))) {
        left.add(one);
      }
    }

    SortedSet<Privilege> granted =
        Privilege.of(declared.getGrantsList(), false).collect(toCollection(TreeSet::new));
    Set<Privilege> forbidden = Privilege.of(declared.getGrantsList(), true).collect(toSet());
    SortedSet<Privilege> revoked = new TreeSet<>();
    SortedSet<Privilege> kept = new TreeSet<>();
    for (ObservedGrant grant : held.getGrantsList()) {
      Privilege one = Privilege.of(grant);
      boolean removable =
          managed.contains(one.role()) && !grant.getImplicit() && described.test(one.object());
      (!granted.remove(one) && (removable || forbidden.contains(one)) ? revoked : kept).add(one);
    }
    revoked.addAll(forbidden.stream().filter(one -> newTables.contains(one.object())).toList());
    return new AccessChanges(created, List.of(), altered, joined, left, granted, revoked, kept);
  }

  private static List<RoleMembership> memberships(DeclaredCommonObjects declared) {
    return declared.getRolesList().stream()
        .flatMap(role ->
            role.getMemberOfList().stream()
                .map(group ->
                    RoleMembership.newBuilder().setGroup(group).setMember(role.getName()).build()))
        .toList();
  }

  private void requireRolesRead(SQLRole role) {
    Optional<ModelKnowledge> unread =
        held.getCoverageList().stream()
            .filter(entry -> entry.getKind() == Kind.ROLE)
            .map(entry -> entry.getKnowledge())
            .filter(Coverage::isUnknown)
            .findAny();
    if (unread.isPresent()) {
      throw new Failure(
          "cannot decide about the role %s: %s", role.getName(), unread.get().getReason());
    }
  }
}
