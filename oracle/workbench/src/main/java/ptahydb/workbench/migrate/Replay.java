package ptahydb.workbench.migrate;

import java.util.List;
import java.util.stream.Stream;
import ptahydb.wire.MigrationUnit;
import ptahydb.wire.Unit;
import ptahydb.workbench.Failure;
import ptahydb.workbench.dev.DevRun;

/** Runs a directory's up files on a dev database, with no lock and no history. */
public final class Replay {

  private Replay() {}

  public static void run(DevRun dev, MigrationDirectory directory) {
    Stream.concat(
            directory.versioned().values().stream().map(MigrationDirectory.Migration::up),
            directory.repeatable().values().stream())
        .forEachOrdered(script -> run(dev, script));
  }

  private static void run(DevRun dev, Script script) {
    for (MigrationUnit unit : Body.split(dev.session().host(), script).units()) {
      try {
        dev.execute(List.of(Unit.newBuilder().setChangeId("0").setSql(unit.getSql()).build()));
      } catch (Failure e) {
        throw new Failure(e, "replaying %s: %s", script.file(), String.valueOf(e.getMessage()));
      }
    }
  }
}
