package ptahydb.plugin.rpc;

import java.util.List;
import java.util.Set;
import ptahydb.database.dev.Cleanup;
import ptahydb.database.dev.DevDatabases;
import ptahydb.database.dev.DevObject;
import ptahydb.database.session.Session;
import ptahydb.database.session.Sessions;
import ptahydb.generated.Feature;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.plan.Subject;
import ptahydb.plugin.wire.Identities;
import ptahydb.wire.CleanDevRequest;
import ptahydb.wire.DevCleanup;
import ptahydb.wire.DevDatabase;
import ptahydb.wire.DevDatabaseRefusal;
import ptahydb.wire.DevObjects;
import ptahydb.wire.Empty;
import ptahydb.wire.ListDevObjectsRequest;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ProvisionDevRequest;
import ptahydb.wire.ReleaseDevRequest;

/** Provisioning, listing, cleaning and releasing dev databases. */
public record DevRpcs(DevDatabases databases, Sessions sessions, Negotiated negotiated) {
  public void addTo(Routes routes) {
    routes.add(ProviderGrpc.getProvisionDevDatabaseMethod(), this::provision);
    routes.add(ProviderGrpc.getReleaseDevDatabaseMethod(), this::release);
    routes.add(ProviderGrpc.getListDevObjectsMethod(), this::list);
    routes.add(ProviderGrpc.getCleanDevDatabaseMethod(), this::clean);
  }

  private DevDatabase provision(ProvisionDevRequest request) {
    Engines.require(request.getEngine());
    boolean inRealm = !request.getAddress().isEmpty();
    if (inRealm) {
      negotiated.require(Feature.DATABASE_DEV_REALMS);
      Requests.require(request.getSpec().isEmpty(), "a spec or an address, not both");
    }
    var reply = DevDatabase.newBuilder();
    try {
      DevDatabases.Provided provided =
          inRealm ? databases.realm(request.getAddress()) : databases.container(request.getSpec());
      reply.setLease(provided.lease()).setUrl(provided.url());
    } catch (Refusal refusal) {
      reply
          .getRefusalBuilder()
          .setReason(refusal.reason().line())
          .setKind(
              switch (refusal.kind()) {
                case INVALID, UNSUPPORTED -> DevDatabaseRefusal.Kind.UNSUPPORTED;
                case PRECONDITION, ABSENT, FOREIGN, UNAVAILABLE ->
                    DevDatabaseRefusal.Kind.UNAVAILABLE;
              });
    }
    return reply.build();
  }

  private Empty release(ReleaseDevRequest request) {
    Engines.require(request.getEngine());
    Requests.require(!request.getLease().isEmpty(), "a lease");
    databases.release(request.getLease());
    return Empty.getDefaultInstance();
  }

  private DevObjects list(ListDevObjectsRequest request) {
    Session session = sessions.get(request.getSessionId());
    List<DevObject> objects = cleanup(session, request.getSchemasList()).list();
    return negotiated.fitting(
        DevObjects.newBuilder().setComplete(true).addAllObjects(wire(session, objects)).build());
  }

  private DevCleanup clean(CleanDevRequest request) {
    Requests.requireId(request.getRequestId());
    Session session = sessions.get(request.getSessionId());
    var reply = DevCleanup.newBuilder().setRequestId(request.getRequestId());
    switch (cleanup(session, request.getSchemasList()).run()) {
      case Cleanup.Result.Cleaned() -> reply.setOutcome(DevCleanup.Outcome.CLEANED);
      case Cleanup.Result.Blocked(List<DevObject> objects) ->
          reply.setOutcome(DevCleanup.Outcome.REFUSED).addAllBlocking(wire(session, objects));
      case Cleanup.Result.Stopped(Reason reason) ->
          reply.setOutcome(DevCleanup.Outcome.UNKNOWN).setMessage(reason.line());
    }
    return reply.build();
  }

  private static Cleanup cleanup(Session session, List<String> schemas) {
    Requests.require(
        schemas.stream().noneMatch(String::isBlank) && Set.copyOf(schemas).size() == schemas.size(),
        "schemas that are neither empty nor repeated");
    return Cleanup.of(session, schemas);
  }

  private static List<ptahydb.wire.DevObject> wire(Session session, List<DevObject> objects) {
    return objects.stream()
        .map(object ->
            ptahydb.wire.DevObject.newBuilder()
                .setObject(
                    Identities.reference(
                        Subject.object(object.kind(), object.path()), session.root()))
                .setRefusal(object.whyItStays().map(Reason::line).orElse(""))
                .build())
        .toList();
  }
}
