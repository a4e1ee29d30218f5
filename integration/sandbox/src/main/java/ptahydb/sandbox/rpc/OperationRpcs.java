package ptahydb.sandbox.rpc;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.NOT_FOUND;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.PRECONDITION_FAILED;

import java.util.List;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.operation.Build;
import tech.ydb.proto.OperationProtos.GetOperationResponse;
import tech.ydb.proto.OperationProtos.ListOperationsRequest;
import tech.ydb.proto.OperationProtos.ListOperationsResponse;
import tech.ydb.proto.operation.v1.OperationServiceGrpc;

/** The operation service, for builds. */
public record OperationRpcs(List<Build> builds) {
  private static final int DEFAULT_PAGE = 10;
  private static final int MAX_PAGE = 100;

  public void route(Routes routes) {
    routes.direct(OperationServiceGrpc.getListOperationsMethod(), this::list);
    routes.serverStream(
        OperationServiceGrpc.getGetOperationMethod(),
        (request, out) -> {
          out.send(
              GetOperationResponse.newBuilder()
                  .setOperation(build(request.getId()).describe())
                  .build());
          out.finish();
        });
    routes.command(
        OperationServiceGrpc.getCancelOperationMethod(),
        request -> {
          Build build = build(request.getId());
          Failure.refuseIf(!build.running(), PRECONDITION_FAILED, "The build has been finished");
          build.cancel();
        });
    routes.command(
        OperationServiceGrpc.getForgetOperationMethod(),
        request -> {
          Build build = build(request.getId());
          Failure.refuseIf(build.running(), PRECONDITION_FAILED, "The build hasn't been finished");
          builds.remove(build);
        });
  }

  /** Pages count from 1, and YDB ends the list with the token 0, which asks for page 1 again. */
  private ListOperationsResponse list(ListOperationsRequest request) {
    if (!request.getKind().equals("buildindex")) {
      throw Failure.unsupported("operations of the kind " + request.getKind());
    }
    Failure.refuseIf(
        !request.getPageToken().matches("\\d{0,9}"), BAD_REQUEST, "Unable to parse page token");
    long page = Math.max(1, Long.parseLong("0" + request.getPageToken()));
    long size =
        request.getPageSize() == 0 ? DEFAULT_PAGE : Math.clamp(request.getPageSize(), 1, MAX_PAGE);
    return ListOperationsResponse.newBuilder()
        .addAllOperations(
            builds.stream().skip((page - 1) * size).limit(size).map(Build::describe).toList())
        .setNextPageToken(Long.toString(page * size < builds.size() ? page + 1 : 0))
        .build();
  }

  private Build build(String id) {
    return builds.stream()
        .filter(build -> build.describe().getId().equals(id))
        .findAny()
        .orElseThrow(() -> new Failure(NOT_FOUND, "Index build process not found: " + id));
  }
}
