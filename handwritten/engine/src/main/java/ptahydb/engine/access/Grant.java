package ptahydb.engine.access;

import static java.util.stream.Collectors.joining;

import java.util.List;
import ptahydb.generated.Permission;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.yql.Yql;

/** Permissions that a subject is to hold on a target or, when revoked, is not to. */
public record Grant(
    boolean revoked, List<Permission> permissions, GrantTarget target, String subject) {

  public String statement(String database, Capabilities capabilities) {
    return statement(
        revoked,
        permissions.stream().map(Permission::key).toList(),
        target.written(database, capabilities),
        subject);
  }

  public static String statement(
      boolean revoked, List<String> permissions, String path, String subject) {
    return (revoked ? "REVOKE " : "GRANT ")
        + permissions.stream().map(Yql::text).collect(joining(", "))
        + " ON "
        + Yql.name(path)
        + (revoked ? " FROM " : " TO ")
        + Yql.name(subject);
  }
}
