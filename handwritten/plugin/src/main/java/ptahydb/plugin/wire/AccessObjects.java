package ptahydb.plugin.wire;

import static java.util.stream.Collectors.toSet;
import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.term;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import ptahydb.engine.access.Grant;
import ptahydb.engine.access.GrantTarget;
import ptahydb.engine.access.Permissions;
import ptahydb.engine.access.Principal;
import ptahydb.engine.script.Inputs;
import ptahydb.engine.source.yql.AccessReader;
import ptahydb.generated.Identity;
import ptahydb.generated.Permission;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.wire.CommonObjectChange;
import ptahydb.wire.DeclaredCommonObjects;
import ptahydb.wire.ExecutionInput;
import ptahydb.wire.Reference;
import ptahydb.wire.RoleAlteration;
import ptahydb.wire.RoleCreation;
import ptahydb.wire.RoleMembership;
import ptahydb.wire.SQLGrant;
import ptahydb.wire.SQLRole;

/** The host's roles and grants as YDB's users, groups and permissions. */
public final class AccessObjects {
  private static final String LOGIN = "login";
  private static final String PASSWORD = "password";

  private AccessObjects() {}

  public static SQLRole declared(AccessReader.Role role) {
    return SQLRole.newBuilder()
        .setName(role.principal().name())
        .setGroup(role.principal().group())
        .setLogin(role.login())
        .setInherit(true)
        .addAllMemberOf(role.groups())
        .setPasswordDeclared(!role.password().isEmpty())
        .setPassword(role.password())
        .build();
  }

  /** The host keeps a declared privilege in upper case. */
  public static SQLGrant declared(Grant grant) {
    return SQLGrant.newBuilder()
        .setRole(grant.subject())
        .addAllPrivileges(
            grant.permissions().stream().map(one -> one.key().toUpperCase(Locale.ROOT)).toList())
        .setTarget(reference(grant.target(), ""))
        .setRevoked(grant.revoked())
        .build();
  }

  /** One check for each declaration, so that a validation can report them all. */
  public static List<Runnable> checks(DeclaredCommonObjects declared) {
    Set<String> users =
        declared.getRolesList().stream()
            .filter(role -> !role.getGroup())
            .map(SQLRole::getName)
            .collect(toSet());
    List<Runnable> checks = new ArrayList<>();
    declared.getRolesList().forEach(role -> checks.add(() -> checkGroups(role, users)));
    Set<Grant> stated = new HashSet<>();
    declared.getGrantsList().forEach(one -> checks.add(() -> checkOnce(grant(one), stated)));
    return checks;
  }

  private static void checkGroups(SQLRole role, Set<String> users) {
    Principal member = principal(role);
    for (String group : role.getMemberOfList()) {
      if (group.equals(member.name()) || users.contains(group)) {
        throw Refusal.invalid(
            "%s can be a member only of another group, which %s is not", member, name(group));
      }
    }
  }

  /** Two spellings of one permission would be granted and revoked by turns for ever. */
  private static void checkOnce(Grant grant, Set<Grant> stated) {
    for (Permission permission : grant.permissions()) {
      List<Permission> one = List.of(permission);
      stated.add(new Grant(grant.revoked(), one, grant.target(), grant.subject()));
      if (stated.contains(new Grant(!grant.revoked(), one, grant.target(), grant.subject()))) {
        throw Refusal.invalid(
            "%s on %s is both granted to and revoked from %s",
            term(permission.key()), grant.target(), name(grant.subject()));
      }
    }
  }

  /** Names each privilege as a read does. One that is no permission is left to validation. */
  public static void prepare(DeclaredCommonObjects.Builder declared) {
    for (SQLGrant.Builder grant : declared.getGrantsBuilderList()) {
      List<String> names =
          grant.getPrivilegesList().stream()
              .map(one -> Permissions.declared(one).map(Permission::key).orElse(one))
              .distinct()
              .toList();
      grant.clearPrivileges().addAllPrivileges(names);
    }
  }

  static String statement(CommonObjectChange change, Capabilities target) {
    return switch (change.getOperationCase()) {
      case CREATE_ROLE -> creation(change.getCreateRole());
      case ALTER_ROLE -> alteration(change.getAlterRole());
      case DROP_ROLE ->
          new Principal(
                  change.getDropRole().getName(), change.getDropRole().getKind().equals("group"))
              .drop();
      case ADD_MEMBER -> membership(true, change.getAddMember());
      case REMOVE_MEMBER -> membership(false, change.getRemoveMember());
      case GRANT -> statement(change.getGrant(), false, target);
      case REVOKE -> statement(change.getRevoke(), true, target);
      default ->
          throw Refusal.unsupported(
              "this provider does not write the change %s", term(change.getOperationCase().name()));
    };
  }

  private static String creation(RoleCreation creation) {
    SQLRole role = creation.getRole();
    Principal principal = principal(role);
    return principal.creation(
        role.getLogin(),
        Optional.of(creation.getPasswordInput())
            .filter(_ -> role.getPasswordDeclared() || !creation.getPassword().isEmpty())
            .map(input -> variable(principal, input)));
  }

  private static String alteration(RoleAlteration alteration) {
    SQLRole role = alteration.getDesired();
    var user = new Principal(role.getName(), false);
    List<String> changed = alteration.getChangedList();
    if (changed.isEmpty() || !List.of(LOGIN, PASSWORD).containsAll(changed)) {
      throw Refusal.unsupported("YDB changes only the login and the password of %s", user);
    }
    return user.alteration(
        Optional.of(role.getLogin()).filter(_ -> changed.contains(LOGIN)),
        Optional.of(alteration.getPasswordInput())
            .filter(_ -> changed.contains(PASSWORD))
            .map(input -> variable(user, input)));
  }

  private static String variable(Principal user, ExecutionInput input) {
    if (input.getName().isEmpty()) {
      throw Refusal.unsupported(
          "this Ptah would have the password of %s written into the plan; upgrade it, or declare"
              + " the user without one",
          user);
    }
    if (!Inputs.isName(input.getName())) {
      throw Refusal.invalid(
          "the password of %s must come from a variable named %s...", user, term(Inputs.PREFIX));
    }
    return input.getName();
  }

  private static String membership(boolean add, RoleMembership membership) {
    return new Principal(membership.getGroup(), true).membership(add, membership.getMember());
  }

  private static String statement(SQLGrant grant, boolean revoked, Capabilities target) {
    return grant(grant.toBuilder().setRevoked(revoked).build())
        .statement(grant.getTarget().getDatabase(), target);
  }

  private static Principal principal(SQLRole role) {
    var principal = new Principal(role.getName(), role.getGroup());
    principal.validate();
    if (role.getSuperuser()
        || role.getCreateDb()
        || role.getCreateRole()
        || role.getReplication()) {
      throw Refusal.unsupported(
          "%s: YDB has no superuser, create_db, create_role or replication; grant permissions, or"
              + " make it a member of a group such as ADMINS",
          principal);
    }
    if (!role.getInherit()) {
      throw Refusal.unsupported(
          "%s: in YDB a member always holds its groups' permissions; remove inherit", principal);
    }
    if (!role.getComment().isEmpty()) {
      throw Refusal.unsupported("%s: YDB keeps no comment on it; remove the comment", principal);
    }
    if (role.getGroup() && (role.getLogin() || role.getPasswordDeclared())) {
      throw Refusal.invalid("%s: a group has no login and no password", principal);
    }
    return principal;
  }

  public static Grant grant(SQLGrant grant) {
    GrantTarget target = target(grant.getTarget());
    return Refusal.concerning(
        Reason.of("the permissions of %s on %s", name(grant.getRole()), target),
        () -> {
          target.validate();
          if (grant.getRole().equalsIgnoreCase("PUBLIC")
              && !new Principal(grant.getRole(), true).isCreatable()) {
            throw Refusal.unsupported("YDB has no PUBLIC; name a group, such as USERS");
          }
          if (grant.getColumnsCount() > 0) {
            throw Refusal.unsupported("YDB grants nothing on single columns; use a view");
          }
          if (grant.getWithGrantOption()) {
            throw Refusal.unsupported(
                "YDB keeps the grant option as the permission ydb.access.grant; name that instead");
          }
          return new Grant(
              grant.getRevoked(),
              grant.getPrivilegesList().stream().map(Permissions::require).distinct().toList(),
              target,
              grant.getRole());
        });
  }

  public static GrantTarget target(Reference target) {
    String kind = target.getKind().toLowerCase(Locale.ROOT);
    if (kind.equals(GrantTarget.DATABASE.kind())) {
      return GrantTarget.DATABASE;
    }
    return new GrantTarget(
        kind,
        kind.equals(GrantTarget.DIRECTORY)
            ? SchemePath.of(target.getName())
            : new SchemePath(target.getSchema(), target.getName()));
  }

  /** A directory is named by its whole path, as the host names a schema. */
  public static Reference reference(GrantTarget target, String database) {
    var reference =
        Reference.newBuilder()
            .setEngine(Identity.ENGINE)
            .setDatabase(database)
            .setKind(target.kind());
    return target.kind().equals(GrantTarget.DIRECTORY)
        ? reference.setName(target.path().toString()).build()
        : reference.setSchema(target.path().directory()).setName(target.path().name()).build();
  }
}
