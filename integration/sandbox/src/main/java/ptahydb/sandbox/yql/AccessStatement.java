package ptahydb.sandbox.yql;

import java.util.List;
import java.util.Optional;
import ptahydb.sandbox.scheme.Permission;
import ptahydb.sandbox.scheme.Principals.Secret;

/** A statement on users, groups or permissions. */
public sealed interface AccessStatement {

  /** CREATE USER or ALTER USER. */
  record SetUser(boolean create, String name, Optional<Boolean> login, Optional<Secret> secret)
      implements AccessStatement {}

  /** CREATE GROUP. */
  record CreateGroup(String name, List<String> members) implements AccessStatement {}

  /** ALTER GROUP ... ADD USER or DROP USER. */
  record SetMembers(String group, boolean add, List<String> members) implements AccessStatement {}

  /** DROP USER or DROP GROUP. */
  record DropPrincipals(boolean group, boolean ifPresent, List<String> names)
      implements AccessStatement {}

  /** GRANT or REVOKE. Its paths are as written, since no TablePathPrefix applies to them. */
  record SetPermissions(
      boolean grant, List<Permission> permissions, List<String> paths, List<String> subjects)
      implements AccessStatement {}
}
