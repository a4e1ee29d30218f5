package ptahydb.workbench.dev;

import static java.util.stream.Collectors.joining;

import java.util.List;
import ptahydb.wire.CleanDevRequest;
import ptahydb.wire.DevCleanup;
import ptahydb.wire.DevObject;
import ptahydb.wire.ListDevObjectsRequest;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.Reference;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.host.Host;

/** All that a session's database holds, as its provider lists and removes it. */
public record Contents(DatabaseSession session) {

  public List<DevObject> list() {
    session.host().require("database.dev-cleanup", "emptying a database");
    return session
        .host()
        .call(
            ProviderGrpc.getListDevObjectsMethod(),
            ListDevObjectsRequest.newBuilder().setSessionId(session.id()).build())
        .getObjectsList();
  }

  public void remove() {
    DevCleanup result =
        session
            .host()
            .call(
                ProviderGrpc.getCleanDevDatabaseMethod(),
                CleanDevRequest.newBuilder()
                    .setSessionId(session.id())
                    .setRequestId(Host.randomId())
                    .build());
    requireRemovable(result.getBlockingList());
    if (result.getOutcome() != DevCleanup.Outcome.CLEANED) {
      throw new Failure("the database is not clean: %s", result.getMessage());
    }
  }

  public static void requireRemovable(List<DevObject> objects) {
    String blocking =
        objects.stream()
            .filter(object -> !object.getRefusal().isEmpty())
            .map(object -> label(object) + ": " + object.getRefusal())
            .collect(joining("; "));
    if (!blocking.isEmpty()) {
      throw new Failure("nothing is removed, because the provider cannot remove %s", blocking);
    }
  }

  /** Such as {@code topic "events" in schema "app"}. */
  public static String label(DevObject object) {
    Reference name = object.getObject();
    return "%s \"%s\"".formatted(name.getKind(), name.getName())
        + (name.getSchema().isEmpty() ? "" : " in schema \"" + name.getSchema() + "\"");
  }
}
