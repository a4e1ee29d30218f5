package ptahydb.plugin.rpc;

import ptahydb.database.connection.Address;
import ptahydb.database.session.Sessions;
import ptahydb.generated.Capability;
import ptahydb.generated.Feature;
import ptahydb.generated.Identity;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Refusal;
import ptahydb.wire.CloseRequest;
import ptahydb.wire.DatabaseContext;
import ptahydb.wire.DatabaseContextRequest;
import ptahydb.wire.Empty;
import ptahydb.wire.OpenRequest;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.Session;

/** ResolveDatabaseContext, Open and Close. */
public final class SessionRpcs {
  private final Sessions sessions;
  private final Negotiated negotiated;

  public SessionRpcs(Sessions sessions, Negotiated negotiated) {
    this.sessions = sessions;
    this.negotiated = negotiated;
  }

  public void addTo(Routes routes) {
    routes.add(ProviderGrpc.getResolveDatabaseContextMethod(), this::resolve);
    routes.add(ProviderGrpc.getOpenMethod(), this::open);
    routes.add(ProviderGrpc.getCloseMethod(), this::close);
  }

  /** Reads the address and nothing else: no connection, no environment, no credential. */
  DatabaseContext resolve(DatabaseContextRequest request) {
    negotiated.require(Feature.DATABASE_CONTEXT);
    return context(address(request.getEngine(), request.getAddress()));
  }

  Session open(OpenRequest request) {
    Address address = address(request.getEngine(), request.getAddress());
    if (request.getTrustedSql()) {
      negotiated.require(Feature.DATABASE_DEV_REPLAY_TRUST);
    }
    String id = sessions.open(address, request.getTrustedSql());
    var opened = sessions.get(id);
    var reply =
        Session.newBuilder()
            .setId(id)
            .setEngine(Identity.ENGINE)
            .setDatabase(opened.root())
            .setServerVersion(opened.serverVersion())
            .addAllFeatures(negotiated.features())
            .setIdentifiers(negotiated.engine().getIdentifiers());
    state(opened.capabilities(), reply);
    if (negotiated.has(Feature.DATABASE_CONTEXT.key())) {
      reply.setContext(context(address));
    }
    return reply.build();
  }

  Empty close(CloseRequest request) {
    if (request.getSessionId().isEmpty()) {
      throw Refusal.invalid("the request names no session");
    }
    sessions.close(request.getSessionId());
    return Empty.getDefaultInstance();
  }

  private void state(Capabilities capabilities, Session.Builder reply) {
    for (Capability capability : Capability.values()) {
      boolean stated =
          switch (capability.statedIn()) {
            case SESSION -> true;
            case COMMON -> negotiated.has("schema.common-objects");
            case OFFLINE, OWN -> false;
          };
      if (stated) {
        reply.putCapabilities(capability.key(), capabilities.has(capability));
      }
    }
    // The host refuses a session that can rename an index when it has no step to ask for that.
    if (!negotiated.has("planning.index-renames")) {
      reply.putCapabilities(Capability.INDEX_RENAME.key(), false);
    }
  }

  private static Address address(String engine, String text) {
    Engines.require(engine);
    return Address.parse(text);
  }

  private static DatabaseContext context(Address address) {
    return DatabaseContext.newBuilder()
        .setDatabase(address.root())
        .setSourceDatabase(address.database())
        .build();
  }
}
