package ptahydb.plugin.rpc;

import java.util.function.Function;
import ptahydb.database.session.Session;
import ptahydb.database.session.Sessions;
import ptahydb.generated.Feature;

/** The embedding store, which only a host that lists it may call. */
public final class EmbeddingRpcs {
  private EmbeddingRpcs() {}

  public static void addTo(Routes routes, Sessions sessions, Negotiated negotiated) {
    Function<String, Session> agreed =
        id -> {
          negotiated.require(Feature.EMBEDDINGS_STORE);
          return sessions.get(id);
        };
    new EmbeddingStateRpcs(agreed, negotiated).addTo(routes);
    new EmbeddingStorageRpcs(agreed, negotiated).addTo(routes);
    new EmbeddingRowRpcs(agreed, negotiated).addTo(routes);
  }
}
