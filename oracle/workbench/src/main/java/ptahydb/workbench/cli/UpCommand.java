package ptahydb.workbench.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import ptahydb.workbench.Failure;
import ptahydb.workbench.migrate.MigrationDirectory;
import ptahydb.workbench.migrate.Migrator;
import ptahydb.workbench.migrate.RunOptions;

@Command(name = "up", description = "Apply the pending migrations.")
final class UpCommand extends MigrationCommand {

  @Mixin Directory directory = new Directory();
  @Mixin RunOptions options = new RunOptions();
  @Mixin RunOptions.Up up = new RunOptions.Up();

  @Override
  public void run() {
    if (up.limit < 0) {
      throw new Failure("--limit cannot be negative");
    }
    MigrationDirectory files = directory.read();
    withStorage(storage -> new Migrator(storage, files, options, out()).up(up));
  }
}
