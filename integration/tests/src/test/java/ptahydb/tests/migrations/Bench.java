package ptahydb.tests.migrations;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;
import ptahydb.sandbox.Controls;
import ptahydb.sandbox.Sandbox;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.fault.Fault;
import ptahydb.sandbox.fault.Request;
import ptahydb.tests.harness.FaultSweep;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.wire.HistoryRevision;
import ptahydb.wire.Unit;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.migrate.MigrationDirectory;
import ptahydb.workbench.migrate.Migrator;
import ptahydb.workbench.migrate.RunOptions;
import ptahydb.workbench.migrate.Script;
import ptahydb.workbench.migrate.Storage;

/** An empty sandbox in this process, and a provider to run migrations on it. */
public final class Bench implements AutoCloseable {
  static final Duration LEASE = FaultSweep.LEASE;

  /** Longer than any test: only {@link Controls#elapse} ends it. */
  static final Duration FOREVER = Duration.ofDays(1);

  public final Sandbox sandbox;
  public final Controls controls;

  /** What reached the sandbox, keepalives aside. */
  public final List<Request> requests = new CopyOnWriteArrayList<>();

  final RunOptions options = new RunOptions();
  final RunOptions.Up up = new RunOptions.Up();

  public Bench() {
    this(Map.of());
  }

  public Bench(String version) {
    this(version, Map.of());
  }

  Bench(Map<String, String> users) {
    this("26.2.1.14", users);
  }

  private Bench(String version, Map<String, String> users) {
    try {
      sandbox =
          new Sandbox(new Sandbox.Options(0, Release.of(version, Map.of()), Duration.ZERO, users));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    controls = sandbox.controls();
    interfere(_ -> Fault.NONE);
    up.allowDestructive = true;
    options.lockTimeout = Optional.of(Duration.ofMinutes(1));
  }

  /** Migrations 1, 2 and so on, whose down files are empty. */
  static MigrationDirectory directory(String... bodies) {
    var directory = new MigrationDirectory(new TreeMap<>(), new TreeMap<>());
    for (String body : bodies) {
      long version = directory.versioned().size() + 1L;
      var file = new Script(Path.of(version + ".up.sql"), body);
      var down = new Script(Path.of(version + ".down.sql"), "");
      directory
          .versioned()
          .put(version, new MigrationDirectory.Migration(version, "M", file, down));
    }
    return directory;
  }

  public static String table(String name) {
    return "CREATE TABLE " + name + " (id Int32 NOT NULL, n Int32, PRIMARY KEY (id))";
  }

  public void interfere(Function<Request, Fault> choice) {
    controls.interfere(request -> {
      if (request.isKeepalive()) {
        return Fault.NONE;
      }
      requests.add(request);
      return choice.apply(request);
    });
  }

  /** Fails each query that holds the text. */
  public void onQuery(String text, Supplier<Fault> fault) {
    interfere(request -> request.query().contains(text) ? fault.get() : Fault.NONE);
  }

  /** Ends all faults. From now on, a lock that was left behind has outlived its lease. */
  public void heal() {
    interfere(request -> FaultSweep.healed(request, controls));
  }

  void up(String... bodies) {
    up(RunningProvider.shared(), directory(bodies));
  }

  void up(RunningProvider provider, MigrationDirectory directory) {
    try (DatabaseSession session = DatabaseSession.open(provider.host(), sandbox.url())) {
      up(storage(session), directory);
    }
  }

  void up(Storage storage, MigrationDirectory directory) {
    new Migrator(storage, directory, options, new PrintWriter(Writer.nullWriter())).up(up);
  }

  <T> T withStorage(Function<Storage, T> work) {
    try (DatabaseSession session =
        DatabaseSession.open(RunningProvider.shared().host(), sandbox.url())) {
      return work.apply(storage(session));
    }
  }

  Map<Long, HistoryRevision> revisions() {
    return withStorage(storage -> storage.history().read());
  }

  HistoryRevision revision(long version) {
    return revisions().get(version);
  }

  /** Runs a query as another client would, with no lock and no record. */
  void execute(String query) {
    var unit = Unit.newBuilder().setChangeId("0").setSql(query).build();
    withStorage(storage -> {
      storage.session().execute(List.of(unit), List.of());
      return query;
    });
  }

  /** How often the sandbox's own record holds a statement with this text in it. */
  public long applied(String text) {
    return controls.applied().stream()
        .flatMap(write -> write.statements().stream())
        .filter(statement -> statement.contains(text))
        .count();
  }

  public long sent(String text) {
    return requests.stream().filter(request -> request.query().contains(text)).count();
  }

  @Override
  public void close() {
    sandbox.close();
  }

  private static Storage storage(DatabaseSession session) {
    return new Storage(session, "", "schema_migrations");
  }
}
