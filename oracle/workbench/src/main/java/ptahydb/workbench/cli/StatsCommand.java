package ptahydb.workbench.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import ptahydb.workbench.database.Export;
import ptahydb.workbench.database.Inspection;
import ptahydb.workbench.database.Stats;
import ptahydb.workbench.host.Target;

@Command(name = "stats", description = "Count what a database holds, as OpenMetrics.")
final class StatsCommand extends ProviderCommand {

  @Mixin Flags.Database database = new Flags.Database();
  @Mixin Flags.Scope scope = new Flags.Scope();

  @Override
  public void run() {
    connected(
        database.url,
        session -> {
          Target target = session.target();
          String schemas =
              String.join(",", scope.schemas()).replace("\\", "\\\\").replace("\"", "\\\"");
          String labels =
              "dialect=\""
                  + target.engine().getId()
                  + (schemas.isEmpty() ? "" : "\",schemas=\"" + schemas)
                  + "\"";
          Stats.of(target, Export.of(target, Inspection.read(session, scope.schemas())))
              .forEach((metric, gauge) -> {
                String name = "ptah_schema_" + metric;
                out().println("# HELP " + name + " " + gauge.help() + ".");
                out().println("# TYPE " + name + " gauge");
                out().println(name + "{" + labels + "} " + gauge.value());
              });
          out().println("# EOF");
        });
  }
}
