package ptahydb.workbench.cli;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ptahydb.workbench.schema.Validation;
import ptahydb.workbench.source.SchemaFiles;

@Command(name = "validate", description = "List the problems of a schema, without a database.")
final class ValidateCommand extends ProviderCommand {

  @Mixin Flags.Sources sources = new Flags.Sources();

  @Option(names = "--no-skipped", description = "Count what a render leaves out as a problem.")
  boolean noSkipped;

  @Override
  public void run() {
    SchemaFiles files = sources.find();
    offline(target -> {
      List<String> problems = Validation.problems(target, files.load(target), noSkipped);
      problems.forEach(out()::println);
      Validation.refuseAny(problems);
      out().println("The schema is valid.");
    });
  }
}
