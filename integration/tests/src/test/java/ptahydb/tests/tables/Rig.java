package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ptahydb.sandbox.Sandbox;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.fault.Fault;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.wire.MigrationSplit;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.SplitMigrationRequest;
import ptahydb.wire.Unit;
import ptahydb.workbench.cli.DatabasePlan;
import ptahydb.workbench.database.Export;
import ptahydb.workbench.database.Inspection;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.plan.Planner;
import ptahydb.workbench.plan.Rendering;
import ptahydb.workbench.reverse.GeneratedMigration;
import ptahydb.workbench.schema.CurrentSchema;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.source.SchemaFiles;

/** A sandbox in this process, with a session of the one provider process that these tests share. */
public final class Rig implements AutoCloseable {
  public static final String OLDEST = "25.1.4.7";
  public static final String NEWEST = "26.2.1.14";

  /** The flags under which a column table's TTL can move rows. */
  @SuppressWarnings("MutablePublicArray") // Tests pass it as varargs.
  public static final String[] TIERING = {
    "EnableTieringInColumnShard", "EnableExternalDataSources"
  };

  /** Where a tier moves rows to. Nothing reads a directory whose name starts with a dot. */
  public static final String COLD_STORAGE = "/local/.storage/cold";

  public final Release release;
  public final Sandbox sandbox;
  public final Operator operator;
  public final DatabaseSession session;

  /** The variables that the host binds inputs from. */
  public final Map<String, String> environment = new HashMap<>();

  public Rig() {
    this(NEWEST);
  }

  public Rig(String version, String... flagsOn) {
    Map<String, Boolean> flags =
        Stream.of(flagsOn).collect(Collectors.toMap(flag -> flag, _ -> true));
    release = Release.of(version, flags);
    sandbox = sandbox(release);
    operator = new Operator(sandbox);
    session = open(sandbox.url()).reading(environment);
    if (flags.containsKey(TIERING[0])) {
      operator.run(
          "CREATE EXTERNAL DATA SOURCE `"
              + COLD_STORAGE
              + "` WITH (SOURCE_TYPE = 'ObjectStorage', AUTH_METHOD = 'NONE')");
    }
  }

  public static DatabaseSession open(String address) {
    return DatabaseSession.open(RunningProvider.shared().host(), address);
  }

  public DatabaseSession signIn(String user, String password) {
    return open(sandbox.url().replaceFirst("://", "://" + user + ":" + password + "@"));
  }

  public static Target offline(String line) {
    return Target.offline(RunningProvider.shared().host(), Optional.of(line));
  }

  /** Loads a schema written in YQL if it starts with CREATE or a comment, and else in YAML. */
  public static DesiredSchema load(Target target, String text) {
    try {
      Path file =
          Files.createTempFile(
              "schema", text.startsWith("CREATE") || text.startsWith("--") ? ".yql" : ".yaml");
      try {
        return load(target, Files.writeString(file, text));
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static DesiredSchema load(Target target, Path file) {
    return SchemaFiles.find(List.of(file)).load(target);
  }

  /** The statements that create a schema, in one text. */
  public static String render(Target target, DesiredSchema schema) {
    return String.join("\n", new Rendering(target, Planner.create(target, schema)).statements());
  }

  public Target target() {
    return session.target();
  }

  public DesiredSchema load(String text) {
    return load(target(), text);
  }

  public CurrentSchema read() {
    return Inspection.read(session, List.of());
  }

  public DatabasePlan plan(String schema) {
    return plan(load(schema), false);
  }

  public DatabasePlan plan(DesiredSchema schema, boolean allowRebuild) {
    return DatabasePlan.of(session, schema, List.of(), allowRebuild);
  }

  public String apply(String schema) {
    return apply(load(schema), false);
  }

  public String rebuild(String schema) {
    return apply(load(schema), true);
  }

  /** Applies a plan that is not empty, requires the next to be empty, and returns its text. */
  public String apply(DesiredSchema schema, boolean allowRebuild) {
    DatabasePlan plan = plan(schema, allowRebuild);
    assertThat(plan.units()).as("the plan").isNotEmpty();
    execute(plan.units());
    assertThat(plan(schema, allowRebuild).preview())
        .as("the plan after %s", plan.preview())
        .isEmpty();
    return String.join("\n", plan.preview());
  }

  public void execute(List<Unit> units) {
    session.execute(units, session.inputsOf(units));
  }

  /** The up and down files that bring the database to a schema. */
  public GeneratedMigration generate(String schema) {
    return GeneratedMigration.of(target(), load(schema), read(), false);
  }

  /** Runs a migration file's text through the provider, a unit at a time, and keeps no record. */
  public void run(List<String> file) {
    var request =
        SplitMigrationRequest.newBuilder().setEngine("ydb").setBody(String.join("\n", file));
    MigrationSplit split =
        session.host().call(ProviderGrpc.getSplitMigrationMethod(), request.build());
    assertThat(split.getRefusal().getReason()).as("why %s cannot run", file).isEmpty();
    split
        .getUnitsList()
        .forEach(unit ->
            execute(List.of(Unit.newBuilder().setChangeId("0").setSql(unit.getSql()).build())));
  }

  /** As {@link #apply}, giving of each statement its words up to the first name, and that name. */
  public List<String> steps(String schema) {
    return heads(apply(schema));
  }

  public static List<String> heads(String statements) {
    return Pattern.compile("(?m)^((?:CREATE|ALTER|DROP|GRANT|REVOKE) [^`\\n]*)`([^`]*)`")
        .matcher(statements)
        .results()
        .map(head -> head.group(1) + head.group(2))
        .toList();
  }

  public String export() {
    return render(target(), Export.of(target(), read()));
  }

  static Sandbox sandbox(Release release) {
    try {
      return new Sandbox(new Sandbox.Options(0, release, Duration.ZERO, Map.of()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What the sandbox applied after so many writes, a line for each statement or native call. */
  String statementsSince(int writes) {
    return sandbox.controls().applied().stream()
        .skip(writes)
        .flatMap(write -> write.statements().stream())
        .collect(Collectors.joining("\n"));
  }

  /** Someone runs a query just before the next request whose method or text holds the words. */
  void before(String words, String query) {
    var waiting = new AtomicBoolean(true);
    sandbox
        .controls()
        .interfere(request -> {
          if ((request.name() + request.query()).contains(words) && waiting.getAndSet(false)) {
            operator.run(query);
          }
          return Fault.NONE;
        });
  }

  public int writes() {
    return sandbox.controls().applied().size();
  }

  @Override
  public void close() {
    try (sandbox;
        operator) {
      session.close();
    }
    RunningProvider.shared().forget();
  }
}
