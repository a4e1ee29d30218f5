package ptahydb.workbench.cli;

import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ptahydb.wire.HistoryRevision;
import ptahydb.wire.RepeatableRow;
import ptahydb.workbench.Failure;
import ptahydb.workbench.migrate.MigrationDirectory;
import ptahydb.workbench.migrate.Repeatables;

@Command(name = "status", description = "List the applied, dirty and pending migrations.")
final class StatusCommand extends MigrationCommand {

  @Mixin Directory directory = new Directory();

  @Option(names = "--exit-code", description = "Exit with 1 unless everything is applied.")
  boolean failIfPending;

  @Override
  public void run() {
    MigrationDirectory files = directory.read();
    withStorage(storage -> {
      SortedMap<Long, String> versions = new TreeMap<>();
      files
          .versioned()
          .forEach((version, file) -> versions.put(version, "pending " + file.description()));
      storage.history().read().forEach((version, row) -> versions.put(version, describe(row)));
      versions.forEach((version, state) -> out().println(version + " " + state));

      SortedMap<String, RepeatableRow> rows = storage.repeatables().read();
      SortedMap<String, String> repeatables = new TreeMap<>();
      rows.keySet().forEach(identity -> repeatables.put(identity, "orphaned"));
      files
          .repeatable()
          .forEach((identity, file) ->
              repeatables.put(identity, Repeatables.stateOf(file, rows.get(identity))));
      repeatables.forEach((identity, state) -> out().println("R__" + identity + " " + state));

      if (failIfPending
          && !Stream.concat(versions.values().stream(), repeatables.values().stream())
              .allMatch(state -> state.startsWith("applied") || state.equals("orphaned"))) {
        throw new Failure("some migrations are not applied");
      }
    });
  }

  private static String describe(HistoryRevision revision) {
    if (revision.getState() == HistoryRevision.State.APPLIED) {
      return "applied " + revision.getDescription();
    }
    return "dirty %s (%s, %d of %d units) %s"
        .formatted(
            revision.getDescription(),
            revision.getDirection().name().toLowerCase(Locale.ROOT),
            revision.getApplied(),
            revision.getTotal(),
            revision.getError())
        .strip();
  }
}
