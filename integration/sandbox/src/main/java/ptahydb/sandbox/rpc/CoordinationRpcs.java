package ptahydb.sandbox.rpc;

import com.google.protobuf.Message;
import ptahydb.sandbox.coordination.CoordinationNode;
import ptahydb.sandbox.coordination.SessionStream;
import ptahydb.sandbox.core.Timers;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import tech.ydb.proto.coordination.DescribeNodeRequest;
import tech.ydb.proto.coordination.DescribeNodeResult;
import tech.ydb.proto.coordination.v1.CoordinationServiceGrpc;

/** The coordination service. */
public record CoordinationRpcs(SchemeTree tree, Timers leases, Timers pings) {

  public void route(Routes routes) {
    routes.command(
        CoordinationServiceGrpc.getCreateNodeMethod(),
        request ->
            tree.createUnlessPresent(
                SchemePath.of(request.getPath()),
                new CoordinationNode(request.getConfig(), leases)));
    routes.command(
        CoordinationServiceGrpc.getAlterNodeMethod(),
        request -> node(request.getPath()).alter(request.getConfig()));
    routes.command(
        CoordinationServiceGrpc.getDropNodeMethod(),
        request -> tree.drop(SchemePath.of(request.getPath()), CoordinationNode.class));
    routes.operation(CoordinationServiceGrpc.getDescribeNodeMethod(), this::describe);
    routes.duplex(
        CoordinationServiceGrpc.getSessionMethod(), out -> new SessionStream(tree, pings, out));
  }

  private Message describe(DescribeNodeRequest request) {
    return DescribeNodeResult.newBuilder()
        .setConfig(
            node(request.getPath()).config().toBuilder()
                .mergeUnknownFields(tree.laterSettings(SchemePath.of(request.getPath()))))
        .setSelf(tree.show(SchemePath.of(request.getPath())))
        .build();
  }

  private CoordinationNode node(String path) {
    return tree.get(SchemePath.of(path), CoordinationNode.class);
  }
}
