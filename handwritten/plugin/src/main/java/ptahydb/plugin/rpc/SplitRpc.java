package ptahydb.plugin.rpc;

import ptahydb.engine.script.MigrationUnits;
import ptahydb.engine.script.ReadOnlyQuery;
import ptahydb.generated.Feature;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.yql.YqlFault;
import ptahydb.wire.MigrationSplit;
import ptahydb.wire.MigrationUnit.Placement;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.SplitMigrationRequest;

/** SplitMigration. */
public record SplitRpc(Negotiated negotiated) {
  public void addTo(Routes routes) {
    routes.add(ProviderGrpc.getSplitMigrationMethod(), this::split);
  }

  MigrationSplit split(SplitMigrationRequest request) {
    negotiated.require(Feature.UNITS_MIGRATION_SPLIT);
    Engines.require(request.getEngine());
    Requests.require(!request.getBody().isEmpty(), "a body");
    var reply = MigrationSplit.newBuilder();
    try {
      for (MigrationUnits.Unit unit :
          MigrationUnits.of(request.getBody(), negotiated.replyLimit())) {
        reply
            .addUnitsBuilder()
            .setSql(unit.yql())
            .setSource(unit.source())
            .setPlacement(unit.transactional() ? Placement.WITH_CHECKPOINT : Placement.OUTSIDE);
      }
    } catch (YqlFault fault) {
      reply
          .getRefusalBuilder()
          .setStart(fault.token().start())
          .setEnd(fault.token().end())
          .setReason(fault.reason().line());
    }
    for (String assertion : request.getAssertionsList()) {
      try {
        var _ = ReadOnlyQuery.sources(assertion);
        reply.addAssertionsBuilder().setReadOnly(true);
      } catch (Refusal refusal) {
        reply.addAssertionsBuilder().setReason(refusal.reason().line());
      }
    }
    return reply.build();
  }
}
