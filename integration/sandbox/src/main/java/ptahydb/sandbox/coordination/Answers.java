package ptahydb.sandbox.coordination;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SUCCESS;

import com.google.protobuf.Message;
import java.util.List;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Fields;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.YdbIssueMessage.IssueMessage;
import tech.ydb.proto.coordination.SessionResponse;

/** The replies to semaphore requests, each of which echoes its request's number. */
final class Answers {
  private Answers() {}

  static SessionResponse.Builder acquired(long requestId, boolean acquired) {
    var reply = succeeded("acquire_semaphore", requestId);
    reply.getAcquireSemaphoreResultBuilder().setAcquired(acquired);
    return reply;
  }

  static SessionResponse.Builder changed(long requestId, boolean data, boolean owners) {
    var reply = SessionResponse.newBuilder();
    reply
        .getDescribeSemaphoreChangedBuilder()
        .setReqId(requestId)
        .setDataChanged(data)
        .setOwnersChanged(owners);
    return reply;
  }

  /** Answers the request that came in the named field of SessionRequest. */
  static SessionResponse.Builder succeeded(String request, long requestId) {
    return result(request, requestId, SUCCESS, List.of());
  }

  static SessionResponse.Builder failed(String request, long requestId, Failure failure) {
    return result(request, requestId, failure.status(), List.of(failure.issue()));
  }

  private static SessionResponse.Builder result(
      String request, long requestId, StatusCode status, List<IssueMessage> issues) {
    var reply = SessionResponse.newBuilder();
    Message.Builder result = Fields.builder(reply, request + "_result");
    Fields.set(result, "req_id", requestId);
    Fields.setStatus(result, status, issues);
    return reply;
  }
}
