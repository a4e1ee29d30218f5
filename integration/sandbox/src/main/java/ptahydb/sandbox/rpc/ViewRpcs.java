package ptahydb.sandbox.rpc;

import ptahydb.sandbox.core.Raw;
import ptahydb.sandbox.query.View;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import tech.ydb.proto.scheme.SchemeOperationProtos.DescribePathRequest;
import tech.ydb.proto.scheme.SchemeOperationProtos.DescribePathResponse;
import tech.ydb.proto.scheme.v1.SchemeServiceGrpc;

/** The view service, which the bindings lack. Its request has the fields of DescribePath's. */
public record ViewRpcs(SchemeTree tree) {

  private static final int SELF = 1;
  private static final int QUERY_TEXT = 2;

  public void route(Routes routes) {
    routes.direct(
        SchemeServiceGrpc.getDescribePathMethod().toBuilder()
            .setFullMethodName("Ydb.View.V1.ViewService/DescribeView")
            .setSchemaDescriptor(null)
            .build(),
        this::describe);
  }

  private DescribePathResponse describe(DescribePathRequest request) {
    SchemePath path = SchemePath.of(request.getPath());
    Raw result =
        Raw.EMPTY
            .with(SELF, tree.describe(path))
            .with(QUERY_TEXT, tree.get(path, View.class).text());
    var reply = DescribePathResponse.newBuilder();
    reply
        .getOperationBuilder()
        .getResultBuilder()
        .setTypeUrl("type.googleapis.com/Ydb.View.DescribeViewResult")
        .setValue(result.fields().toByteString());
    return reply.build();
  }
}
