package ptahydb.sandbox.rpc;

import com.google.protobuf.Message;
import ptahydb.sandbox.core.Fields;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import tech.ydb.proto.scheme.SchemeOperationProtos.DescribePathResult;
import tech.ydb.proto.scheme.SchemeOperationProtos.ListDirectoryRequest;
import tech.ydb.proto.scheme.SchemeOperationProtos.ListDirectoryResult;
import tech.ydb.proto.scheme.v1.SchemeServiceGrpc;

/** The scheme service. */
public record SchemeRpcs(SchemeTree tree) {

  public void route(Routes routes) {
    routes.command(
        SchemeServiceGrpc.getMakeDirectoryMethod(),
        request -> tree.makeDirectory(SchemePath.of(request.getPath())));
    routes.command(
        SchemeServiceGrpc.getRemoveDirectoryMethod(),
        request -> tree.removeDirectory(SchemePath.of(request.getPath())));
    routes.operation(
        SchemeServiceGrpc.getDescribePathMethod(),
        request ->
            DescribePathResult.newBuilder()
                .setSelf(tree.show(SchemePath.of(request.getPath())))
                .build());
    routes.operation(SchemeServiceGrpc.getListDirectoryMethod(), this::list);
    routes.command(
        SchemeServiceGrpc.getModifyPermissionsMethod(),
        request -> {
          Fields.refuse(request, "interrupt_inheritance");
          tree.modifyPermissions(
              SchemePath.of(request.getPath()),
              request.getClearPermissions(),
              request.getActionsList());
        });
  }

  private Message list(ListDirectoryRequest request) {
    SchemePath path = SchemePath.of(request.getPath());
    return ListDirectoryResult.newBuilder()
        .setSelf(tree.show(path))
        .addAllChildren(tree.children(path))
        .build();
  }
}
