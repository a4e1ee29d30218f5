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
    return (revoked ? "REVOKE " : "GRANT ")
        + permissions.stream().map(one -> Yql.text(one.key())).collect(joining(", "))
        + " ON "
        + Yql.name(target.written(database, capabilities))
        + (revoked ? " FROM " : " TO ")
        + Yql.name(subject);
  }
}
