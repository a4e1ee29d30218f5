package ptahydb.workbench.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import ptahydb.wire.LintSource;
import ptahydb.wire.Session;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.lint.Finding;
import ptahydb.workbench.lint.LintRun;
import ptahydb.workbench.lint.LintSources;
import ptahydb.workbench.lint.StatementLint;
import ptahydb.workbench.migrate.MigrationDirectory;
import ptahydb.workbench.migrate.Replay;

/** A command that prints findings, and fails when one is an error. */
abstract class LintCommand extends ProviderCommand {

  abstract List<LintSource> sources();

  abstract List<Finding> findings(LintRun run, Target target);

  @Override
  public void run() {
    List<LintSource> sources = sources();
    offline(target -> {
      List<Finding> findings = findings(LintRun.of(target.host(), sources), target);
      findings.forEach(out()::println);
      out().flush();
      long errors = findings.stream().filter(Finding::error).count();
      String summary =
          "files: %d, errors: %d, warnings: %d"
              .formatted(sources.size(), errors, findings.size() - errors);
      if (errors > 0) {
        throw new Failure("lint failed (%s)", summary);
      }
      target.host().progress().note("Lint passed (" + summary + ").");
    });
  }

  @Command(name = "lint", description = "Check a migration directory under the provider's rules.")
  static final class Migrations extends LintCommand {
    @Option(names = "--dir", required = true, paramLabel = "DIR", description = "The files.")
    Path directory = Path.of("");

    @Option(
        names = "--disable",
        split = ",",
        paramLabel = "CODE",
        description = "Turn off the rules whose code starts like this. Repeatable.")
    List<String> disabled = new ArrayList<>();

    @Mixin Flags.Dev dev = new Flags.Dev();

    @Override
    List<LintSource> sources() {
      return LintSources.in(directory);
    }

    @Override
    List<Finding> findings(LintRun run, Target target) {
      var request = run.request(code -> disabled.stream().noneMatch(code::startsWith));
      // Ptah sends no capability for a run that names no version.
      serverVersion.ifPresent(
          version -> request.setServerVersion(version).putAllCapabilities(target.capabilities()));
      dev.ifGiven(
          target.host(),
          Optional.empty(),
          replay -> {
            Replay.run(replay, MigrationDirectory.read(directory));
            Session server = replay.session().receipt();
            request
                .setServerVersion(server.getServerVersion())
                .clearCapabilities()
                .putAllCapabilities(server.getCapabilitiesMap());
          });
      return run.check(request).stream().map(run::placed).toList();
    }
  }

  @Command(name = "lint", description = "Check SQL files for keys and the capabilities they need.")
  static final class Sql extends LintCommand {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = "The files.")
    List<Path> files = new ArrayList<>();

    @Override
    List<LintSource> sources() {
      return files.stream().map(LintSources::of).toList();
    }

    @Override
    List<Finding> findings(LintRun run, Target target) {
      return StatementLint.of(run, target);
    }
  }
}
