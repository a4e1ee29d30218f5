package ptahydb.bench;

import static ptahydb.bench.Turns.ms;
import static ptahydb.bench.Turns.times;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import ptahydb.bench.Inputs.Tables;

/**
 * Every RPC of the main commands, at a usual size and at ten times that. Each command starts its
 * own provider, so a figure includes the JVM's warming up, as an operator's does.
 */
final class Growth {
  private static final int TABLES = 200;
  private static final int FILES = 1_000;
  private static final int REVISIONS = 1_000;
  private static final int ROWS = 10_000;

  /** At the larger size. Less than this says nothing of growth. */
  private static final double NOTABLE_MILLIS = 100;

  private Growth() {}

  static List<String> run(Inputs inputs, Turns turns) {
    Map<String, List<Double>> usual = new HashMap<>();
    Map<String, List<Double>> large = new LinkedHashMap<>();
    for (int round = 0; round < turns.rounds(); round++) {
      measure(inputs, 1, usual);
      measure(inputs, 10, large);
    }
    List<String> lines = new ArrayList<>();
    large.forEach((name, times) -> {
      double before = Turns.median(usual.getOrDefault(name, List.of(Double.NaN)));
      double after = Turns.median(times);
      if (after >= NOTABLE_MILLIS) {
        lines.add(
            "%-48s %9s %10s %6s".formatted(name, ms(before), ms(after), times(after / before)));
      }
    });
    return lines;
  }

  private static void measure(Inputs inputs, int scale, Map<String, List<Double>> into) {
    int tables = scale * TABLES;
    String schema = "--schema-file=" + inputs.yaml(tables, Tables.FULL);
    String widened = "--schema-file=" + inputs.yaml(tables, Tables.WIDENED);
    Path files = inputs.migrations("lint-" + scale, scale * FILES, inputs::migration);
    Path generated = inputs.folder().resolve("generated-" + System.nanoTime());
    try (var stage = new Stage()) {
      String url = "--db-url=" + stage.url();
      var commands = new LinkedHashMap<String, List<Object>>();
      commands.put("render YAML", List.of("schema", "render", schema));
      commands.put("render YQL", List.of("schema", "render", "--schema-file", inputs.yql(tables)));
      commands.put("apply", List.of("schema", "apply", schema, url, "--auto-approve"));
      commands.put(
          "generate",
          List.of(
              "migrations",
              "generate",
              widened,
              url,
              "--name=wider",
              "--migrations-dir",
              generated));
      commands.put("export", List.of("schema", "inspect", url, "--format=yaml"));
      commands.put("drop-all", List.of("db", "drop-all", url, "--auto-approve"));
      commands.put("lint", List.of("migrations", "lint", "--dir", files));
      commands.forEach((label, command) -> note(label, new Meter().run(command.toArray()), into));
      note(
          "history",
          new Meter().call(host -> Records.history(host, stage, scale * REVISIONS)),
          into);
      note("rows", new Meter().call(host -> Records.rows(host, stage, scale * ROWS)), into);
    }
  }

  private static void note(String label, Meter meter, Map<String, List<Double>> into) {
    new TreeMap<>(meter.byMethod())
        .forEach((method, millis) -> {
          if (!List.of(Meter.LAUNCH, "Describe", "Open").contains(method)) {
            into.computeIfAbsent(label + ": " + method, _ -> new ArrayList<>()).add(millis);
          }
        });
  }
}
