package ptahydb.workbench.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ptahydb.workbench.Failure;
import ptahydb.workbench.database.Inspection;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.reverse.GeneratedMigration;
import ptahydb.workbench.scope.Selection;
import ptahydb.workbench.source.SchemaFiles;

@Command(
    name = "generate",
    description = "Write the up and down files that bring a database to a schema.")
final class GenerateCommand extends ProviderCommand {
  @Mixin Flags.Sources sources = new Flags.Sources();
  @Mixin Flags.Database database = new Flags.Database();
  @Mixin Flags.Scope scope = new Flags.Scope();
  @Mixin Flags.Selectors selectors = new Flags.Selectors();
  @Mixin Flags.Policy policy = new Flags.Policy();
  @Mixin MigrationCommand.Directory directory = new MigrationCommand.Directory();

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The name in the files' names (default: migration).")
  String name = "migration";

  @Override
  public void run() {
    if (!name.matches("[\\w-]+")) {
      throw new Failure("--name takes letters, digits, _ and -");
    }
    SchemaFiles files = sources.find();
    Path stem = directory.path.resolve(String.format(Locale.ROOT, "%010d_%s", nextVersion(), name));
    connected(
        database.url,
        session -> {
          Target target = session.target().rotating(policy.rotations);
          Selection.Sides sides =
              selectors.apply(
                  target,
                  files.load(target).within(target, scope.schemas()),
                  Inspection.read(session, scope.schemas()));
          GeneratedMigration migration =
              GeneratedMigration.of(target, sides.desired(), sides.current(), policy.allowRebuild);
          if (migration.up().isEmpty()) {
            out().println("Schema is synced, no migration to write.");
          } else {
            write(Path.of(stem + ".up.sql"), migration.up());
            write(Path.of(stem + ".down.sql"), migration.down());
          }
        });
  }

  /** The time in seconds, unless the directory already holds that version or a later one. */
  private long nextVersion() {
    Stream<Long> taken =
        Files.exists(directory.path)
            ? directory.read().versioned().keySet().stream()
            : Stream.empty();
    return taken.map(version -> version + 1).reduce(Instant.now().getEpochSecond(), Math::max);
  }

  private void write(Path file, List<String> statements) {
    try {
      Files.createDirectories(directory.path);
      Files.write(file, statements, StandardOpenOption.CREATE_NEW);
    } catch (IOException e) {
      throw new Failure(e, "cannot write %s: %s", file, e);
    }
    out().println("Wrote " + file);
  }
}
