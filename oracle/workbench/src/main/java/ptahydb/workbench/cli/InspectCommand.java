package ptahydb.workbench.cli;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ptahydb.workbench.database.Export;
import ptahydb.workbench.database.HeldAccess;
import ptahydb.workbench.database.Inspection;
import ptahydb.workbench.export.JsonExport;
import ptahydb.workbench.export.YamlExport;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.plan.Planner;
import ptahydb.workbench.plan.Rendering;
import ptahydb.workbench.schema.CurrentSchema;
import ptahydb.workbench.schema.DesiredSchema;

@Command(name = "inspect", description = "Print what a database holds.")
final class InspectCommand extends ProviderCommand {

  @Mixin Flags.Database database = new Flags.Database();
  @Mixin Flags.Scope scope = new Flags.Scope();
  @Mixin Flags.Selectors selectors = new Flags.Selectors();

  enum Format {
    sql,
    yaml,
    json
  }

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "sql (the default), yaml or json.")
  Format format = Format.sql;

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
          DesiredSchema export = Export.of(target, held);
          switch (format) {
            case sql ->
                printStatements(new Rendering(target, Planner.create(target, export)).statements());
            case yaml -> out().append(YamlExport.of(target, export)).flush();
            case json -> out().println(JsonExport.of(export));
          }
        });
  }
}
