package ptahydb.workbench.cli;

import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ptahydb.workbench.Failure;
import ptahydb.workbench.migrate.MigrationDirectory;
import ptahydb.workbench.migrate.Migrator;
import ptahydb.workbench.migrate.RunOptions;

@Command(name = "down", description = "Roll back to a version or a tag.")
final class DownCommand extends MigrationCommand {

  @Mixin Directory directory = new Directory();
  @Mixin RunOptions options = new RunOptions();

  @Option(names = "--target", paramLabel = "VERSION", description = "Keep this one (default: 0).")
  Optional<Long> target = Optional.empty();

  @Option(names = "--to-tag", paramLabel = "TAG", description = "Keep the version of this tag.")
  Optional<String> tag = Optional.empty();

  @Option(names = "--confirm", description = "Say that the rollback is meant.")
  boolean confirm;

  @Override
  public void run() {
    if (target.isPresent() && tag.isPresent()) {
      throw new Failure("pass --target or --to-tag, not both");
    }
    if (!confirm && !options.dryRun) {
      throw new Failure("a rollback can lose data: see it with --dry-run, then pass --confirm");
    }
    MigrationDirectory files = directory.read();
    Optional<String> name = tag.map(TagCommand::checked);
    withStorage(storage ->
        new Migrator(storage, files, options, out())
            .down(name.map(storage.tags()::versionOfTag).or(() -> target).orElse(0L)));
  }
}
