package ptahydb.plugin.rpc;

import com.google.protobuf.ByteString;
import ptahydb.engine.script.MigrationUnits;
import ptahydb.engine.script.ReadOnlyQuery;
import ptahydb.generated.Feature;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.yql.YqlFault;
import ptahydb.wire.MigrationSplit;
import ptahydb.wire.MigrationUnit;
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
      MigrationUnits.each(
          request.getBody(), negotiated.replyLimit(), unit -> reply.addUnits(unit(unit)));
    } catch (YqlFault fault) {
      reply
          .clearUnits()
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

  /** The texts go as bytes, which protobuf copies; a string it walks twice, by the character. */
  private static MigrationUnit unit(MigrationUnits.Unit unit) {
    return MigrationUnit.newBuilder()
        .setSqlBytes(ByteString.copyFromUtf8(unit.yql()))
        .setSourceBytes(ByteString.copyFromUtf8(unit.source()))
        .setPlacement(unit.transactional() ? Placement.WITH_CHECKPOINT : Placement.OUTSIDE)
        .build();
  }
}
