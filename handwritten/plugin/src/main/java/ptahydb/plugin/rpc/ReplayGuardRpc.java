package ptahydb.plugin.rpc;

import ptahydb.engine.dev.Confinement;
import ptahydb.generated.Feature;
import ptahydb.wire.GuardReplayRequest;
import ptahydb.wire.GuardedReplay;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReplayScope;

/** GuardReplay: which statements Ptah may run on a dev database. */
public record ReplayGuardRpc(Negotiated negotiated) {
  public void addTo(Routes routes) {
    routes.add(ProviderGrpc.getGuardReplayMethod(), this::guard);
  }

  GuardedReplay guard(GuardReplayRequest request) {
    Engines.require(request.getEngine());
    ReplayScope scope = request.getScope();
    Requests.require(
        scope.getServer() ? !scope.getDatabases() : !scope.getProvisioned(),
        "a scope whose parts agree on who owns the server");
    if (scope.getTrustedSql()) {
      negotiated.require(Feature.DATABASE_DEV_REPLAY_TRUST);
    }
    var confinement = new Confinement(scope.getServer(), scope.getTrustedSql());
    var reply = GuardedReplay.newBuilder();
    for (String statement : request.getStatementsList()) {
      Requests.require(!statement.isBlank(), "a text in each statement");
      var verdict = reply.addVerdictsBuilder();
      confinement
          .ofReplayed(statement)
          .ifPresent(escape -> verdict.setRefused(true).setOperation(escape.operation().line()));
    }
    return reply.build();
  }
}
