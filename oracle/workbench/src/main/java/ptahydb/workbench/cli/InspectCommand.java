package ptahydb.workbench.cli;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import ptahydb.workbench.database.Export;
import ptahydb.workbench.database.HeldAccess;
import ptahydb.workbench.database.Inspection;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.plan.Planner;
import ptahydb.workbench.plan.Rendering;
import ptahydb.workbench.schema.CurrentSchema;
import ptahydb.workbench.schema.DesiredSchema;

@Command(name = "inspect", description = "Print what a database holds, as statements.")
final class InspectCommand extends ProviderCommand {

  @Mixin Flags.Database database = new Flags.Database();
  @Mixin Flags.Scope scope = new Flags.Scope();
  @Mixin Flags.Selectors selectors = new Flags.Selectors();
  @Mixin Flags.Format format = new Flags.Format();

  @Override
  public void run() {
    connected(
        database.url,
        session -> {
          Target target = session.target();
          CurrentSchema read = Inspection.read(session, scope.schemas());
          CurrentSchema held =
              selectors
                  .apply(
                      target, DesiredSchema.of(List.of(), read.features().only(_ -> false)), read)
                  .current();
          held.unread().entrySet().stream()
              .map(left -> "note: this read leaves out " + left.getKey() + ": " + left.getValue())
              .sorted()
              .forEach(target.host().progress()::note);
          HeldAccess.note(held.common()).ifPresent(target.host().progress()::note);
          printStatements(
              new Rendering(target, Planner.create(target, Export.of(target, held))).statements());
        });
  }
}
