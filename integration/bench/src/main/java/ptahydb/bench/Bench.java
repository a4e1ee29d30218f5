package ptahydb.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.logging.Level;
import java.util.logging.Logger;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import ptahydb.recorder.Scratch;

/** The entry point of bin/bench. */
@Command(
    name = "bench",
    description = "Times the packaged executable beside its baselines, and prints medians.")
public final class Bench implements Callable<Integer> {
  static final Path ROOT = Path.of(System.getProperty("project.root"));

  enum Row {
    INSPECT,
    CREATE,
    PLAN,
    MIGRATE,
    SPLIT,
    LAUNCH,
    COMPILER,
    GROWTH
  }

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Parameters(paramLabel = "ROW", description = "Any of ${COMPLETION-CANDIDATES} (default: all).")
  List<Row> rows = List.of(Row.values());

  @Option(names = "--rounds", description = "Timed runs of each side (default: ${DEFAULT-VALUE}).")
  int rounds = 5;

  @Option(names = "--seed", description = "Draws the inputs (default: ${DEFAULT-VALUE}).")
  long seed = 1;

  private Bench() {}

  public static void main(String[] args) {
    Logger.getLogger("").setLevel(Level.OFF);
    System.exit(
        new CommandLine(new Bench()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws IOException {
    for (Row row : rows) {
      try (var scratch = new Scratch()) {
        var inputs = new Inputs(seed, scratch.folder());
        var turns = new Turns(rounds);
        List<String> lines =
            switch (row) {
              case INSPECT -> SchemaRows.inspect(inputs, turns);
              case CREATE -> List.of(SchemaRows.create(inputs, turns));
              case PLAN -> List.of(SchemaRows.plan(inputs, turns));
              case MIGRATE -> List.of(TextRows.migrate(inputs, turns));
              case SPLIT -> List.of(TextRows.split(inputs, turns));
              case LAUNCH -> LaunchRows.run(inputs.folder(), turns);
              case COMPILER -> SchemaRows.compiler(inputs, turns);
              case GROWTH -> Growth.run(inputs, turns);
            };
        lines.forEach(
            line -> System.out.printf("%-8s %s%n", row.name().toLowerCase(Locale.ROOT), line));
      }
    }
    return 0;
  }
}
