package ptahydb.workbench.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import ptahydb.workbench.plan.Planner;
import ptahydb.workbench.plan.Rendering;
import ptahydb.workbench.source.SchemaFiles;

@Command(name = "render", description = "Print the statements that create a schema.")
final class RenderCommand extends ProviderCommand {

  @Mixin Flags.Sources sources = new Flags.Sources();

  @Override
  public void run() {
    SchemaFiles files = sources.find();
    offline(target ->
        printStatements(
            new Rendering(target, Planner.create(target, files.load(target))).statements()));
  }
}
