package ptahydb.workbench.compare;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.wire.CommonObjectChange;
import ptahydb.wire.Engine;
import ptahydb.wire.PlanningTable;
import ptahydb.wire.RoleAlteration;
import ptahydb.wire.RoleCreation;
import ptahydb.wire.RoleMembership;
import ptahydb.wire.SQLGrant;
import ptahydb.wire.SQLRole;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.Key;
import ptahydb.workbench.schema.Privilege;

/**
 * What changes among roles, memberships and grants, each in Ptah's order.
 *
 * @param altered the roles whose login changes, with the new one
 * @param kept what is held and stays
 */
public record AccessChanges(
    List<SQLRole> created,
    List<SQLRole> dropped,
    List<SQLRole> altered,
    Collection<RoleMembership> joined,
    Collection<RoleMembership> left,
    Collection<Privilege> granted,
    Collection<Privilege> revoked,
    Collection<Privilege> kept) {

  static final AccessChanges NONE =
      new AccessChanges(
          List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), List.of());

  /** Ptah does not compare again: it swaps what the comparison found. */
  public AccessChanges reversed() {
    List<SQLRole> restored =
        altered.stream().map(role -> role.toBuilder().setLogin(!role.getLogin()).build()).toList();
    return new AccessChanges(dropped, created, restored, left, joined, revoked, granted, kept);
  }

  /** The provider's object that a grant's target stands for, if it stands for one. */
  public static Optional<Key> providersObject(Engine engine, Key target) {
    return engine.getScopeSelectionsList().stream()
        .filter(selection -> selection.getGrantObjectType().equalsIgnoreCase(target.kind()))
        .map(selection -> Key.object(selection.getKind(), target.schema(), target.name()))
        .findFirst();
  }

  /** A table or a view takes its grants with it, and a view that is made again gets them back. */
  List<CommonObjectChange> planned(
      Target target, List<PlanningTable> tables, List<CommonObjectChange> ofViews) {
    Set<Key> gone = new HashSet<>();
    Set<Key> made = new HashSet<>();
    for (CommonObjectChange change : ofViews) {
      if (change.hasDropView()) {
        gone.add(Key.table(change.getDropView().getSchema(), change.getDropView().getName()));
      } else if (change.hasCreateView()) {
        Key view = Key.of(change.getCreateView().getView());
        made.add(Key.table(view.schema(), view.name()));
      }
    }
    Set<Key> madeAgain = made.stream().filter(gone::contains).collect(toSet());
    Set<Key> declared =
        tables.stream()
            .filter(PlanningTable::hasDesired)
            .map(table -> Key.of(table.getSubject()))
            .collect(toSet());
    for (Privilege one : granted) {
      if (gone.contains(one.object())
          && !made.contains(one.object())
          && !declared.contains(one.object())) {
        throw new Failure(
            "%s is granted on the view %s, which the plan drops",
            one.name(), one.object().qualifiedName());
      }
    }
    tables.stream()
        .filter(table -> table.getAction() == PlanningTable.Action.DROP)
        .forEach(table -> gone.add(Key.of(table.getSubject())));

    List<CommonObjectChange.Builder> changes = new ArrayList<>();
    created.forEach(role -> changes.add(change().setCreateRole(creation(target, role))));
    altered.forEach(role ->
        changes.add(
            change()
                .setAlterRole(RoleAlteration.newBuilder().setDesired(role).addChanged("login"))));
    dropped.forEach(role ->
        changes.add(
            change()
                .setDropRole(CommonChanges.principal(role).reference(target.engine().getId()))));
    joined.forEach(one -> changes.add(change().setAddMember(one)));
    left.forEach(one -> changes.add(change().setRemoveMember(one)));
    revoked.stream()
        .filter(one -> !gone.contains(one.object()))
        .forEach(one -> changes.add(change().setRevoke(bound(target, one))));
    Stream.concat(granted.stream(), kept.stream().filter(one -> madeAgain.contains(one.object())))
        .forEach(one -> changes.add(change().setGrant(bound(target, one))));
    return changes.stream().map(CommonObjectChange.Builder::build).toList();
  }

  private static RoleCreation.Builder creation(Target target, SQLRole role) {
    RoleCreation.Builder creation = RoleCreation.newBuilder().setRole(role);
    if (role.getPasswordDeclared()) {
      target.host().require("schema.password-inputs", "a password");
      creation.setPasswordInput(target.host().passwords().inputOf(role.getName()));
    }
    return creation;
  }

  private static SQLGrant.Builder bound(Target target, Privilege privilege) {
    SQLGrant.Builder grant = privilege.grant(target.engine().getId());
    grant.getTargetBuilder().setDatabase(target.databasePath());
    return grant;
  }

  private static CommonObjectChange.Builder change() {
    return CommonObjectChange.newBuilder();
  }
}
