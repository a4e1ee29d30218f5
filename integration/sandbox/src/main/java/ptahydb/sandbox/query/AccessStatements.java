package ptahydb.sandbox.query;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SCHEME_ERROR;

import java.util.List;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Line;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.scheme.Permission;
import ptahydb.sandbox.scheme.Principals;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.yql.AccessStatement;
import tech.ydb.proto.scheme.SchemeOperationProtos.Permissions;
import tech.ydb.proto.scheme.SchemeOperationProtos.PermissionsAction;

/** Carries out the statements on users, groups and permissions, one name after another. */
record AccessStatements(SchemeTree tree, Release release) {

  void run(AccessStatement statement) {
    Principals principals = tree.principals();
    switch (statement) {
      case AccessStatement.SetUser user when user.create() ->
          principals.createUser(user.name(), user.login(), user.secret());
      case AccessStatement.SetUser user ->
          principals.alterUser(user.name(), user.login(), user.secret());
      case AccessStatement.CreateGroup(String name, List<String> members) -> {
        principals.createGroup(name);
        members.forEach(member -> principals.setMember(name, member, true));
      }
      case AccessStatement.SetMembers(String group, boolean add, List<String> members) ->
          members.forEach(member -> principals.setMember(group, member, add));
      case AccessStatement.DropPrincipals(boolean group, boolean ifPresent, List<String> names) ->
          names.forEach(name -> principals.drop(name, group, ifPresent));
      case AccessStatement.SetPermissions set -> {
        List<PermissionsAction> actions =
            set.subjects().stream().map(subject -> action(set, subject)).toList();
        set.paths().forEach(path -> tree.modifyPermissions(resolve(path), false, actions));
      }
    }
  }

  /** The subject need not exist: it may be one that another service authenticates. */
  private static PermissionsAction action(AccessStatement.SetPermissions set, String subject) {
    var entry =
        Permissions.newBuilder()
            .setSubject(subject)
            .addAllPermissionNames(set.permissions().stream().map(Permission::fullName).toList());
    var action = PermissionsAction.newBuilder();
    return (set.grant() ? action.setGrant(entry) : action.setRevoke(entry)).build();
  }

  private SchemePath resolve(String written) {
    Failure.refuseIf(written.isEmpty(), GENERIC_ERROR, "Empty basename");
    Failure.refuseIf(
        !written.contains("/") && release.before(Line.V26_1),
        GENERIC_ERROR,
        "wrong path format '" + written + "'");
    SchemePath path = SchemePath.DATABASE.resolve(written);
    Failure.refuseIf(!tree.exists(path), SCHEME_ERROR, "Path does not exist");
    return path;
  }
}
