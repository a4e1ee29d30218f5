package ptahydb.bench;

import static ptahydb.bench.Turns.ms;
import static ptahydb.bench.Turns.times;

import com.google.protobuf.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import ptahydb.bench.Inputs.Tables;
import ptahydb.wire.Unit;
import ptahydb.workbench.Failure;
import ptahydb.workbench.cli.DatabasePlan;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.source.SchemaFiles;

/** Reading, creating and planning a large schema. */
final class SchemaRows {
  private static final int TABLES = 500;
  private static final int WARMING_READS = 30;
  private static final String ONE_AT_A_TIME = "PTAH_YDB_READS_IN_FLIGHT=1";
  private static final String OPTIMIZING = "_JAVA_OPTIONS=-XX:TieredStopAtLevel=4";

  private SchemaRows() {}

  /** Ptah starts a provider for each command, so a first read is what an operator gets. */
  static List<String> inspect(Inputs inputs, Turns turns) {
    List<String> lines = new ArrayList<>();
    try (Stage stage = holding(inputs.yaml(TABLES, Tables.FULL))) {
      Set<Message> replies = new HashSet<>();
      // Until this JVM has compiled the sandbox and the host, its compiler takes a core.
      var _ = inspect(stage, new Meter(), new Turns(WARMING_READS), replies);
      stage.moveAway();
      lines.add(firstRead(TABLES, stage, turns, replies));
      double[] later = {
        inspect(stage, new Meter(), turns, replies),
        inspect(stage, new Meter(ONE_AT_A_TIME), turns, replies)
      };
      lines.add(inspected(TABLES, "its later reads", later, replies));
    }
    try (Stage stage = holding(inputs.yaml(10 * TABLES, Tables.FULL))) {
      stage.moveAway();
      lines.add(firstRead(10 * TABLES, stage, turns, new HashSet<>()));
    }
    return lines;
  }

  private static String firstRead(int tables, Stage stage, Turns turns, Set<Message> replies) {
    double[] took =
        turns.medians(
            () -> inspect(stage, new Meter(), new Turns(0), replies),
            () -> inspect(stage, new Meter(ONE_AT_A_TIME), new Turns(0), replies));
    return inspected(tables, "a process's first read", took, replies);
  }

  private static String inspected(int tables, String which, double[] took, Set<Message> replies) {
    if (replies.size() != 1) {
      throw new Failure("the reads did not all give the same reply");
    }
    return "%d tables, %s: %s; one call at a time: %s; %s faster, with the same reply"
        .formatted(tables, which, ms(took[0]), ms(took[1]), times(took[1] / took[0]));
  }

  /** The median of the reads after the first, or with no such rounds the time of the first. */
  private static double inspect(Stage stage, Meter meter, Turns later, Set<Message> replies) {
    double[] took = new double[1];
    meter.call(host -> {
      try (var session = DatabaseSession.open(host, stage.url())) {
        DoubleSupplier read =
            meter.waitIn("Inspect", () -> replies.add(session.inspect(List.of())));
        took[0] = later.rounds() == 0 ? read.getAsDouble() : later.medians(read)[0];
      }
    });
    return took[0];
  }

  static String create(Inputs inputs, Turns turns) {
    Path schema = inputs.yaml(TABLES, Tables.PLAIN);
    List<String> statements = IntStream.range(0, TABLES).mapToObj(inputs::creation).toList();
    var requests = new AtomicLong();
    double[] took =
        turns.medians(
            () -> create(schema, requests),
            () -> {
              try (Stage stage = Stage.distant();
                  var client = new BareClient(stage)) {
                return Turns.millis(() -> statements.forEach(client::run));
              }
            });
    return String.format(
        Locale.ROOT,
        "%d tables: %s, %.2f round trips a table; sent bare: %s; %s as long",
        TABLES,
        ms(took[0]),
        requests.doubleValue() / TABLES,
        ms(took[1]),
        times(took[0] / took[1]));
  }

  private static double create(Path schema, AtomicLong requests) {
    try (var stage = new Stage()) {
      return new Meter()
          .call(host -> {
            try (var session = DatabaseSession.open(host, stage.url())) {
              var desired = SchemaFiles.find(List.of(schema)).load(session.target());
              List<Unit> units = DatabasePlan.of(session, desired, List.of(), false).units();
              stage.moveAway();
              session.execute(units, List.of());
              requests.set(stage.requests());
            }
          })
          .in("Execute");
    }
  }

  static String plan(Inputs inputs, Turns turns) {
    Path usual = inputs.yaml(TABLES, Tables.FULL);
    Path large = inputs.yaml(10 * TABLES, Tables.FULL);
    var resident = new AtomicLong();
    try (Stage first = holding(usual);
        Stage second = holding(large)) {
      double[] took = turns.medians(plan(first, usual, resident), plan(second, large, resident));
      return "no change to %d tables: %s; to %d: %s, %s as long, at most %d MB resident"
          .formatted(
              TABLES,
              ms(took[0]),
              10 * TABLES,
              ms(took[1]),
              times(took[1] / took[0]),
              resident.get());
    }
  }

  /** The no-change plan of one table and of very many, with and without the optimizing compiler. */
  static List<String> compiler(Inputs inputs, Turns turns) {
    List<String> lines = new ArrayList<>();
    for (int tables : List.of(1, TABLES, 10 * TABLES)) {
      Path schema = inputs.yaml(tables, Tables.FULL);
      try (Stage stage = holding(schema)) {
        var resident = new AtomicLong();
        double[] took =
            turns.medians(plan(stage, schema, resident), plan(stage, schema, resident, OPTIMIZING));
        lines.add(
            "a plan of %d tables: %s; with the optimizing compiler: %s"
                .formatted(tables, ms(took[0]), ms(took[1])));
      }
    }
    return lines;
  }

  private static DoubleSupplier plan(
      Stage stage, Path schema, AtomicLong resident, String... environment) {
    return () -> {
      Meter meter =
          new Meter(environment)
              .run("schema", "plan", "--schema-file", schema, "--db-url", stage.url());
      resident.accumulateAndGet(meter.residentMegabytes(), Math::max);
      return meter.total();
    };
  }

  private static Stage holding(Path schema) {
    var stage = new Stage();
    new Meter()
        .run("schema", "apply", "--schema-file", schema, "--db-url", stage.url(), "--auto-approve");
    return stage;
  }
}
