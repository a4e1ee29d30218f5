package ptahydb.workbench.cli;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ptahydb.wire.DevObject;
import ptahydb.workbench.Failure;
import ptahydb.workbench.dev.Contents;

@Command(name = "drop-all", description = "Drop everything that a database holds.")
final class DropAllCommand extends ProviderCommand {

  @Mixin Flags.Database database = new Flags.Database();

  @Option(names = "--dry-run", description = "List the objects and drop nothing.")
  boolean dryRun;

  @Option(names = "--auto-approve", description = "Do drop them; Ptah would ask instead.")
  boolean autoApprove;

  @Override
  public void run() {
    if (!dryRun && !autoApprove) {
      throw new Failure(
          "drop-all loses every row; pass --auto-approve, or --dry-run to see what goes");
    }
    connected(
        database.url,
        session -> {
          var contents = new Contents(session);
          List<DevObject> objects = contents.list();
          Contents.requireRemovable(objects);
          objects.forEach(object -> out().println(Contents.label(object)));
          if (!dryRun) {
            contents.remove();
          }
          out().printf("%s %d objects.%n", dryRun ? "Would drop" : "Dropped", objects.size());
        });
  }
}
