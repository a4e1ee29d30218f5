package ptahydb.sandbox.rpc;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.NOT_FOUND;

import com.google.protobuf.Message;
import java.net.InetSocketAddress;
import java.util.function.Supplier;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.scheme.SchemePath;
import tech.ydb.proto.discovery.DiscoveryProtos.ListEndpointsRequest;
import tech.ydb.proto.discovery.DiscoveryProtos.ListEndpointsResult;
import tech.ydb.proto.discovery.DiscoveryProtos.WhoAmIResult;
import tech.ydb.proto.discovery.v1.DiscoveryServiceGrpc;

/** The discovery service, which names the sandbox as the database's only node. */
public record DiscoveryRpcs(Supplier<InetSocketAddress> address, boolean secure) {
  static final int NODE_ID = 1;

  public void route(Routes routes) {
    routes.operation(DiscoveryServiceGrpc.getListEndpointsMethod(), this::listEndpoints);
    routes.operation(
        DiscoveryServiceGrpc.getWhoAmIMethod(),
        _ -> WhoAmIResult.newBuilder().setUser(Accounts.caller()).build());
  }

  private Message listEndpoints(ListEndpointsRequest request) {
    Failure.refuseIf(
        !request.getDatabase().equals(SchemePath.DATABASE.toString()),
        NOT_FOUND,
        "Requested database does not exist");
    var result = ListEndpointsResult.newBuilder();
    result
        .addEndpointsBuilder()
        .setAddress(address.get().getHostString())
        .setPort(address.get().getPort())
        .setSsl(secure)
        .setNodeId(NODE_ID);
    return result.build();
  }
}
