package ptahydb.sandbox.scheme;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;

import java.util.ArrayList;
import java.util.List;
import ptahydb.sandbox.core.Failure;
import tech.ydb.proto.scheme.SchemeOperationProtos.Permissions;
import tech.ydb.proto.scheme.SchemeOperationProtos.PermissionsAction;

/** The owner of a path, and what is granted on the path itself. */
record Access(String owner, List<Permissions> grants) {

  /** YDB keeps one entry for each permission granted, in the order of the grants. */
  Access with(PermissionsAction action) {
    List<Permissions> held = new ArrayList<>(grants);
    switch (action.getActionCase()) {
      case CHANGE_OWNER -> {
        return new Access(action.getChangeOwner(), grants);
      }
      case GRANT -> held.addAll(entries(action.getGrant()));
      case REVOKE -> held.removeAll(entries(action.getRevoke()));
      case SET -> {
        held.removeIf(entry -> entry.getSubject().equals(action.getSet().getSubject()));
        held.addAll(entries(action.getSet()));
      }
      case ACTION_NOT_SET -> throw new Failure(BAD_REQUEST, "Unknown permissions action");
    }
    return new Access(owner, held.stream().distinct().toList());
  }

  private static List<Permissions> entries(Permissions stated) {
    List<Permissions> entries = new ArrayList<>();
    for (String name : stated.getPermissionNamesList()) {
      String known = Permission.named(name).fullName();
      entries.add(stated.toBuilder().clearPermissionNames().addPermissionNames(known).build());
    }
    return entries;
  }
}
