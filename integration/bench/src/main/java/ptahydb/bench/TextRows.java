package ptahydb.bench;

import static ptahydb.bench.Turns.ms;
import static ptahydb.bench.Turns.times;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import ptahydb.recorder.Printed;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ScanSQLRequest;
import ptahydb.wire.SplitMigrationRequest;
import ptahydb.workbench.Failure;

/** Running and splitting migrations, beside the other tools that do so for YDB. */
final class TextRows {
  private static final int MIGRATIONS = 200;
  private static final int TEXT_BYTES = 20_000_000;
  private static final int SCANNED_PARTS = 4;
  private static final Path CLIENTS = Bench.ROOT.resolve("integration/sandbox/src/test/clients");
  private static final Path JDK = Path.of(System.getProperty("java.home"), "bin");
  private static final String GOOSE_OPTIONS =
      "?go_query_mode=query&go_fake_tx=query&go_query_bind=declare,numeric";

  private TextRows() {}

  static String migrate(Inputs inputs, Turns turns) {
    Path ours = inputs.migrations("ptah", MIGRATIONS, inputs::migration);
    for (int index = 0; index < MIGRATIONS; index++) {
      String body = inputs.migration(index);
      inputs.write("flyway/V" + (index + 1) + "__step.sql", body);
      inputs.write("goose/" + (index + 1) + "_step.sql", "-- +goose Up\n" + body);
    }
    String flyway = flyway(inputs);
    String goose = succeed(CLIENTS.resolve("get"), "goose");
    int[] trips = new int[3];
    double[] took =
        turns.medians(
            whole(
                trips,
                0,
                stage ->
                    List.of(
                        Bench.ROOT.resolve("bin/workbench"),
                        "migrations",
                        "up",
                        "--migrations-dir=" + ours,
                        "--db-url=" + stage.url())),
            whole(
                trips,
                1,
                stage ->
                    List.of(
                        JDK.resolve("java"),
                        "--class-path=" + flyway,
                        "TimeFlyway",
                        "migrate",
                        "jdbc:ydb:" + address(stage),
                        inputs.folder().resolve("flyway"))),
            whole(
                trips,
                2,
                stage ->
                    List.of(
                        goose,
                        "-dir=" + inputs.folder().resolve("goose"),
                        "ydb",
                        address(stage) + GOOSE_OPTIONS,
                        "up")));
    return "%d files: %s (%d requests); Flyway: %s (%d), %s ours; goose: %s (%d), %s ours"
        .formatted(
            MIGRATIONS,
            ms(took[0]),
            trips[0],
            ms(took[1]),
            trips[1],
            times(took[1] / took[0]),
            ms(took[2]),
            trips[2],
            times(took[2] / took[0]));
  }

  private static DoubleSupplier whole(int[] trips, int side, Function<Stage, List<?>> command) {
    return () -> {
      try (Stage stage = Stage.distant()) {
        double took = Turns.millis(() -> succeed(command.apply(stage).toArray()));
        trips[side] = stage.requests();
        return took;
      }
    };
  }

  /** Every side is warm. Ours crosses the process boundary, and theirs are calls in one JVM. */
  static String split(Inputs inputs, Turns turns) {
    // The tokens of all 20 MB would not fit in one reply, so the scan takes it in parts.
    List<ScanSQLRequest> parts = new ArrayList<>();
    var text = new StringBuilder();
    for (int index = 0, partStart = 0; text.length() < TEXT_BYTES; index++) {
      text.append(inputs.migration(index));
      if (text.length() >= (parts.size() + 1) * TEXT_BYTES / SCANNED_PARTS) {
        parts.add(
            ScanSQLRequest.newBuilder()
                .setEngine("ydb")
                .setText(text.substring(partStart))
                .build());
        partStart = text.length();
      }
    }
    var split =
        SplitMigrationRequest.newBuilder().setEngine("ydb").setBody(text.toString()).build();
    List<double[]> ours = new ArrayList<>();
    var meter = new Meter();
    meter.call(host ->
        ours.add(
            turns.medians(
                meter.waitIn(
                    "SplitMigration",
                    () -> host.call(ProviderGrpc.getSplitMigrationMethod(), split)),
                meter.waitIn(
                    "ScanSQL",
                    () ->
                        parts.stream()
                            .mapToInt(part ->
                                host.call(ProviderGrpc.getScanSQLMethod(), part).getTokensCount())
                            .sum()))));
    String[] theirs =
        succeed(
                JDK.resolve("java"),
                "--class-path=" + flyway(inputs),
                "TimeFlyway",
                "split",
                inputs.write("large.sql", text),
                turns.rounds())
            .split("\\s+", -1);
    double byFlyway = Long.parseLong(theirs[0]) / 1e6;
    double byDriver = Long.parseLong(theirs[1]) / 1e6;
    double[] took = ours.getFirst();
    return "20 MB: %s to split, %s to scan; Flyway: %s; JDBC driver: %s; the faster takes %s our split"
        .formatted(
            ms(took[0]),
            ms(took[1]),
            ms(byFlyway),
            ms(byDriver),
            times(Math.min(byFlyway, byDriver) / took[0]));
  }

  /** The class path of TimeFlyway, compiled first so that its runs do not pay for that. */
  private static String flyway(Inputs inputs) {
    String libraries = succeed(CLIENTS.resolve("get"), "flyway");
    Path classes = inputs.folder().resolve("classes");
    succeed(
        JDK.resolve("javac"),
        "-cp",
        libraries,
        "-d",
        classes,
        CLIENTS.resolve("flyway/TimeFlyway.java"));
    return classes + ":" + libraries;
  }

  private static String address(Stage stage) {
    return "grpc://127.0.0.1:" + stage.port() + "/local";
  }

  static String succeed(Object... words) {
    var command = new ProcessBuilder(List.of(words).stream().map(Object::toString).toList());
    // A developer's own settings would point these tools at another database or credential.
    command.environment().keySet().removeIf(name -> name.matches("(GOOSE|YDB|FLYWAY)_.*"));
    Printed printed = Printed.by(command);
    if (printed.status() != 0) {
      throw new Failure("%s failed: %s%s", words[0], printed.out(), printed.err());
    }
    return printed.out();
  }
}
