package ptahydb.plugin.rpc;

import ptahydb.engine.common.ViewQuery;
import ptahydb.generated.Feature;
import ptahydb.plugin.wire.AccessObjects;
import ptahydb.wire.CompareViewQueriesRequest;
import ptahydb.wire.ComparedViewQueries;
import ptahydb.wire.DeclaredCommonObjects;
import ptahydb.wire.PrepareCommonObjectsRequest;
import ptahydb.wire.PreparedCommonObjects;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.SQLView;
import ptahydb.wire.ViewQueryPair;

/** PrepareCommonObjects and CompareViewQueries: declarations as YDB would hold them. */
public final class CommonObjectRpcs {

  private CommonObjectRpcs() {}

  public static void addTo(Routes routes) {
    routes.add(
        ProviderGrpc.getPrepareCommonObjectsMethod(),
        Feature.SCHEMA_COMMON_OBJECTS,
        CommonObjectRpcs::prepare);
    routes.add(ProviderGrpc.getCompareViewQueriesMethod(), CommonObjectRpcs::compare);
  }

  private static PreparedCommonObjects prepare(PrepareCommonObjectsRequest request) {
    Engines.require(request.getEngine());
    DeclaredCommonObjects.Builder prepared = request.getDeclared().toBuilder();
    for (SQLView.Builder view : prepared.getViewsBuilderList()) {
      String stored = ViewQuery.stored(view.getBody());
      // The host takes no empty body, and validation names a view that has only comments.
      view.setBody(stored.isEmpty() ? view.getBody() : stored);
    }
    AccessObjects.prepare(prepared);
    return PreparedCommonObjects.newBuilder().setComplete(true).setPrepared(prepared).build();
  }

  private static ComparedViewQueries compare(CompareViewQueriesRequest request) {
    Engines.require(request.getEngine());
    var reply = ComparedViewQueries.newBuilder().setComplete(true);
    for (ViewQueryPair pair : request.getPairsList()) {
      reply
          .addQueriesBuilder()
          .setIdentity(pair.getCurrent().getIdentity())
          .setEquivalent(ViewQuery.same(pair.getCurrent().getBody(), pair.getDeclared()));
    }
    return reply.build();
  }
}
