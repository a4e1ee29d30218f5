package ptahydb.sandbox.rpc;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SCHEME_ERROR;

import java.util.List;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.replication.Follower;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import tech.ydb.proto.scheme.SchemeOperationProtos.DescribePathRequest;
import tech.ydb.proto.scheme.SchemeOperationProtos.DescribePathResponse;
import tech.ydb.proto.scheme.v1.SchemeServiceGrpc;

/**
 * The replication service, which the bindings lack. Its requests have the fields of DescribePath's.
 */
public record ReplicationRpcs(SchemeTree tree) {
  public void route(Routes routes) {
    for (String kind : List.of("Replication", "Transfer")) {
      routes.direct(
          SchemeServiceGrpc.getDescribePathMethod().toBuilder()
              .setFullMethodName("Ydb.Replication.V1.ReplicationService/Describe" + kind)
              .setSchemaDescriptor(null)
              .build(),
          request -> describe(kind, request));
    }
  }

  private DescribePathResponse describe(String kind, DescribePathRequest request) {
    SchemePath path = SchemePath.of(request.getPath());
    Follower held = tree.get(path, Follower.class);
    Failure.refuseIf(held.transfer() != kind.equals("Transfer"), SCHEME_ERROR, "Is not a " + kind);
    var reply = DescribePathResponse.newBuilder();
    reply
        .getOperationBuilder()
        .getResultBuilder()
        .setTypeUrl("type.googleapis.com/Ydb.Replication.Describe" + kind + "Result")
        .setValue(held.describe(tree.show(path)).fields().toByteString());
    return reply.build();
  }
}
