package ptahydb.workbench.dev;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import ptahydb.wire.DevDatabase;
import ptahydb.wire.DevObject;
import ptahydb.wire.GuardReplayRequest;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ProvisionDevRequest;
import ptahydb.wire.ReleaseDevRequest;
import ptahydb.wire.ReplayScope;
import ptahydb.wire.ReplayVerdict;
import ptahydb.wire.Unit;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.host.Host;

/** One use of a dev database, which the provider makes before it and removes after it. */
public record DevRun(DatabaseSession session, ReplayScope scope) {

  /** An action at the end of a block, whose failure does not hide the block's own. */
  private interface Ending extends AutoCloseable {
    @Override
    void close();
  }

  /** Does the work on a new dev database, which must not have the name of the target. */
  public static void on(
      Host host, String url, boolean trusted, Optional<String> target, Consumer<DevRun> work) {
    host.require("database.dev", "--dev-url");
    host.require("database.dev-replay-guard", "--dev-url");
    if (trusted) {
      host.require("database.dev-replay-trust", "--trust-replay-sql");
    }
    boolean container = url.matches("(?i)docker[:+].*");
    DevDatabase database = provision(host, url, container);
    try (Ending _ = () -> release(host, database);
        DatabaseSession session = DatabaseSession.open(host, database.getUrl(), trusted)) {
      String name = session.receipt().getDatabase();
      if (target.equals(Optional.of(name))) {
        throw new Failure(
            "the dev database has the target's name, %s, so it may be the target", name);
      }
      var contents = new Contents(session);
      List<DevObject> held = contents.list();
      if (!held.isEmpty()) {
        throw new Failure(
            "the dev database is not clean: it holds %s", Contents.label(held.getFirst()));
      }
      var scope = ReplayScope.newBuilder().setDatabase(name).setTrustedSql(trusted);
      try (Ending _ = contents::remove) {
        work.accept(
            new DevRun(session, scope.setServer(container).setProvisioned(container).build()));
      }
    }
  }

  private static DevDatabase provision(Host host, String url, boolean container) {
    var request = ProvisionDevRequest.newBuilder().setEngine(host.engine().getId());
    DevDatabase database =
        host.call(
            ProviderGrpc.getProvisionDevDatabaseMethod(),
            (container ? request.setSpec(url) : request.setAddress(url)).build());
    if (database.hasRefusal()) {
      throw new Failure(
          "no dev database (%s): %s",
          database.getRefusal().getKind(), database.getRefusal().getReason());
    }
    return database;
  }

  private static void release(Host host, DevDatabase database) {
    host.call(
        ProviderGrpc.getReleaseDevDatabaseMethod(),
        ReleaseDevRequest.newBuilder()
            .setEngine(host.engine().getId())
            .setLease(database.getLease())
            .build());
  }

  /** Runs units once the guard has passed all their text. The provider confines a native one. */
  public void execute(List<Unit> units) {
    if (units.isEmpty()) {
      return;
    }
    var request =
        GuardReplayRequest.newBuilder().setEngine(session.host().engine().getId()).setScope(scope);
    units.stream().filter(Unit::hasSql).forEach(unit -> request.addStatements(unit.getSql()));
    for (ReplayVerdict verdict :
        session
            .host()
            .call(ProviderGrpc.getGuardReplayMethod(), request.build())
            .getVerdictsList()) {
      if (verdict.getRefused()) {
        throw new Failure(
            "the replay rejects %s, whose effects may leave the dev database",
            verdict.getOperation());
      }
    }
    session.execute(units, session.inputsOf(units));
  }
}
