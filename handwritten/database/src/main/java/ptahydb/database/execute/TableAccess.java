package ptahydb.database.execute;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.database.describe.Descriptions;
import ptahydb.engine.table.RebuildPaths;
import ptahydb.kernel.Refusal;
import ptahydb.wire.ydb.scheme.Entry;
import tech.ydb.proto.scheme.SchemeOperationProtos.ModifyPermissionsRequest;

/** Gives a rebuild's new table the owner and the grants of the old one. */
record TableAccess(Scheme scheme, RebuildPaths paths) {
  /** Sends nothing if the two are alike already. */
  WriteOutcome carry() {
    Entry old = scheme.entry(paths.table());
    Entry fresh = scheme.entry(paths.fresh());
    List<String> granted = Descriptions.grants(fresh.getPermissionsList());
    var inherited = new HashSet<>(Descriptions.grants(fresh.getEffectivePermissionsList()));
    granted.forEach(inherited::remove);
    // YDB does not describe that a table inherits no permissions; only their absence shows it.
    if (!Set.copyOf(Descriptions.grants(old.getEffectivePermissionsList()))
        .containsAll(inherited)) {
      throw Refusal.precondition(
          "the new table would inherit permissions that the old one shuts out; rebuild it by hand");
    }
    boolean sameOwner = old.getOwner().equals(fresh.getOwner());
    if (sameOwner && Descriptions.grants(old.getPermissionsList()).equals(granted)) {
      return new WriteOutcome.Applied();
    }
    var request =
        ModifyPermissionsRequest.newBuilder()
            .setPath(scheme.absolute(paths.fresh()))
            .setClearPermissions(!granted.isEmpty());
    old.getPermissionsList()
        .forEach(held ->
            request
                .addActionsBuilder()
                .getGrantBuilder()
                .setSubject(held.getSubject())
                .addAllPermissionNames(held.getPermissionNamesList()));
    if (!sameOwner) {
      request.addActionsBuilder().setChangeOwner(old.getOwner());
    }
    return scheme.connection().modifyPermissions(request.build());
  }
}
