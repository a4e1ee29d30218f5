package ptahydb.tests.dev;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import ptahydb.sandbox.Controls;
import ptahydb.sandbox.Sandbox;
import ptahydb.sandbox.core.Release;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.wire.DevDatabase;
import ptahydb.wire.Execution;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ProvisionDevRequest;
import ptahydb.wire.ReleaseDevRequest;
import ptahydb.wire.RunStatementRequest;
import ptahydb.wire.RunStatementRequest.Access;
import ptahydb.wire.StatementResult;
import ptahydb.wire.Unit;
import ptahydb.workbench.dev.Contents;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.host.Host;

/** A sandbox in this process, with a session on its database. */
final class Site implements AutoCloseable {
  final Sandbox sandbox;
  final Controls controls;
  final Host host = RunningProvider.shared().host();
  final DatabaseSession database;
  private final List<DatabaseSession> sessions = new ArrayList<>();

  Site(String... flagsOn) throws IOException {
    Map<String, Boolean> flags = new HashMap<>();
    List.of(flagsOn).forEach(flag -> flags.put(flag, true));
    sandbox =
        new Sandbox(
            new Sandbox.Options(0, Release.of("26.2.1.14", flags), Duration.ZERO, Map.of()));
    controls = sandbox.controls();
    database = open(sandbox.url(), false);
  }

  static String table(String path) {
    return "CREATE TABLE `" + path + "` (id Int32 NOT NULL, n Int32, PRIMARY KEY (id))";
  }

  DatabaseSession open(String url, boolean trusted) {
    sessions.add(DatabaseSession.open(host, url, trusted));
    return sessions.getLast();
  }

  DatabaseSession realm(String name) {
    return open(sandbox.url() + "&dev_realm=" + name, false);
  }

  static Execution execute(DatabaseSession session, String... texts) {
    List<Unit> units =
        IntStream.range(0, texts.length)
            .mapToObj(i -> Unit.newBuilder().setChangeId("" + i).setSql(texts[i]).build())
            .toList();
    return session.send(session.request(units, List.of()).build());
  }

  static StatementResult run(DatabaseSession session, String yql, boolean readOnly) {
    return session
        .host()
        .call(
            ProviderGrpc.getRunStatementMethod(),
            RunStatementRequest.newBuilder()
                .setSessionId(session.id())
                .setRequestId(Host.randomId())
                .setSql(yql)
                .setAccess(readOnly ? Access.READ_ONLY : Access.READ_WRITE)
                .setMaxRows(10)
                .build());
  }

  static void apply(DatabaseSession session, String... texts) {
    Execution result = execute(session, texts);
    assertThat(result.getOutcome()).as("%s", result).isEqualTo(Execution.Outcome.APPLIED);
  }

  static List<String> contents(DatabaseSession session) {
    return new Contents(session).list().stream().map(Contents::label).toList();
  }

  static DevDatabase provision(Host host, ProvisionDevRequest.Builder request) {
    return host.call(
        ProviderGrpc.getProvisionDevDatabaseMethod(), request.setEngine("ydb").build());
  }

  static void release(Host host, DevDatabase database) {
    host.call(
        ProviderGrpc.getReleaseDevDatabaseMethod(),
        ReleaseDevRequest.newBuilder().setEngine("ydb").setLease(database.getLease()).build());
  }

  /** The sandbox's own record of what it took, from a position on. */
  List<String> writesSince(int position) {
    return controls.applied().stream()
        .skip(position)
        .flatMap(w -> w.statements().stream())
        .toList();
  }

  int position() {
    return controls.applied().size();
  }

  /** Every path below the database, by the sandbox's own tree, but for those of the server. */
  List<String> paths() {
    return controls.paths().stream()
        .filter(path -> path.startsWith("/local/") && !path.startsWith("/local/."))
        .map(path -> path.substring("/local/".length()))
        .toList();
  }

  @Override
  public void close() {
    try (sandbox) {
      sessions.forEach(DatabaseSession::close);
    }
  }
}
