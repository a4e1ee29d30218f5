package ptahydb.database.connection;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import io.grpc.MethodDescriptor;
import io.grpc.protobuf.ProtoUtils;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import ptahydb.database.connection.CallFailure.Silence;
import ptahydb.database.connection.CallFailure.Unanswered;
import tech.ydb.proto.OperationProtos.GetOperationResponse;
import tech.ydb.proto.OperationProtos.Operation;

/** The calls that YDB answers with an operation, which is all but those of the query service. */
final class Operations {
  private static final Map<Message, MethodDescriptor<Message, GetOperationResponse>> METHODS =
      new ConcurrentHashMap<>();

  private Operations() {}

  /**
   * The method that takes a request. YDB names them alike: {@code Ydb.Table.CreateTableRequest}
   * goes to {@code Ydb.Table.V1.TableService/CreateTable}, and every reply has the operation as
   * field 1.
   */
  static MethodDescriptor<Message, GetOperationResponse> method(Message request) {
    return METHODS.computeIfAbsent(request.getDefaultInstanceForType(), Operations::named);
  }

  private static MethodDescriptor<Message, GetOperationResponse> named(Message request) {
    String area = request.getDescriptorForType().getFile().getPackage();
    String service = area + ".V1." + area.substring(area.indexOf('.') + 1) + "Service";
    String method = request.getDescriptorForType().getName().replaceFirst("Request$", "");
    return MethodDescriptor.newBuilder(
            ProtoUtils.marshaller(request),
            ProtoUtils.marshaller(GetOperationResponse.getDefaultInstance()))
        .setType(MethodDescriptor.MethodType.UNARY)
        .setFullMethodName(MethodDescriptor.generateFullMethodName(service, method))
        .build();
  }

  static Operation succeeded(GetOperationResponse reply) throws CallFailure {
    Operation operation = reply.getOperation();
    if (!operation.getReady()) {
      throw new Unanswered(Silence.MALFORMED);
    }
    CallFailure.check(operation.getStatus(), operation.getIssuesList());
    return operation;
  }

  static <T extends Message> T result(Operation operation, T prototype) throws Unanswered {
    try {
      return operation.getResult().unpackSameTypeAs(prototype);
    } catch (InvalidProtocolBufferException _) {
      throw new Unanswered(Silence.MALFORMED);
    }
  }
}
