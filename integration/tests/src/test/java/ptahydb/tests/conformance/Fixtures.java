package ptahydb.tests.conformance;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.util.JsonFormat;
import io.grpc.MethodDescriptor;
import io.grpc.MethodDescriptor.PrototypeMarshaller;
import java.util.List;
import ptahydb.tests.harness.Project;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.Unit;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The file that Ptah's conformance command takes, and the RPCs that it names. */
final class Fixtures {
  static final JsonNode FILE =
      new JsonMapper().readTree(Project.ROOT.resolve("oracle/conformance-fixtures.json"));

  record Call(
      String name, MethodDescriptor<Message, Message> rpc, Message request, boolean refused) {}

  private Fixtures() {}

  @SuppressWarnings("unchecked") // Every request and reply of the service is a message.
  static List<MethodDescriptor<Message, Message>> rpcs() {
    return ProviderGrpc.getServiceDescriptor().getMethods().stream()
        .map(rpc -> (MethodDescriptor<Message, Message>) rpc)
        .toList();
  }

  static Message emptyRequest(MethodDescriptor<Message, Message> rpc) {
    return ((PrototypeMarshaller<Message>) rpc.getRequestMarshaller()).getMessagePrototype();
  }

  static List<Call> calls() {
    return FILE.get("calls").valueStream().map(Fixtures::call).toList();
  }

  private static Call call(JsonNode call) {
    var rpc =
        rpcs().stream()
            .filter(one -> call.get("method").asString().equals(one.getBareMethodName()))
            .findAny()
            .orElseThrow();
    return new Call(
        call.get("name").asString(),
        rpc,
        read(call.get("request"), emptyRequest(rpc).toBuilder()).build(),
        call.has("refused"));
  }

  static List<Unit> units(JsonNode units) {
    return units.valueStream().map(unit -> read(unit, Unit.newBuilder()).build()).toList();
  }

  static <B extends Message.Builder> B read(JsonNode json, B into) {
    try {
      JsonFormat.parser().merge(json.toString(), into);
      return into;
    } catch (InvalidProtocolBufferException e) {
      throw new IllegalArgumentException(e);
    }
  }
}
