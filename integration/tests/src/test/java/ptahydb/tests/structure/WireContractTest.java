package ptahydb.tests.structure;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.Descriptors.GenericDescriptor;
import com.google.protobuf.Descriptors.MethodDescriptor;
import com.google.protobuf.Descriptors.ServiceDescriptor;
import io.grpc.protobuf.ProtoFileDescriptorSupplier;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import ptahydb.tests.harness.Project;
import ptahydb.wire.ProviderGrpc;

/** Writes our descriptors in the notation of the host's contract listing, and compares the two. */
class WireContractTest {
  private final Set<String> rows = new HashSet<>();

  @Test
  void everyRpcMessageFieldAndEnumValueIsTheHosts() throws Exception {
    List<String> contract =
        Files.readAllLines(Project.shared("contract/wire.txt")).stream()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .toList();
    var service =
        (ProtoFileDescriptorSupplier) ProviderGrpc.getServiceDescriptor().getSchemaDescriptor();

    addFile(service.getFileDescriptor());

    assertThat(rows).containsExactlyInAnyOrderElementsOf(contract);
  }

  private void addFile(FileDescriptor file) {
    rows.add("package " + file.getPackage());
    file.getDependencies().forEach(this::addFile);
    file.getMessageTypes().forEach(this::addMessage);
    file.getEnumTypes().forEach(this::addEnum);
    for (ServiceDescriptor service : file.getServices()) {
      service.getMethods().forEach(this::addMethod);
    }
  }

  private void addMethod(MethodDescriptor method) {
    String kind = method.isClientStreaming() || method.isServerStreaming() ? "stream" : "rpc";
    add(kind, method, Stream.of(name(method.getInputType()), name(method.getOutputType())));
  }

  private void addMessage(Descriptor message) {
    if (!message.getOptions().getMapEntry()) {
      add("message", message, message.getFields().stream().map(WireContractTest::field));
      message.getNestedTypes().forEach(this::addMessage);
      message.getEnumTypes().forEach(this::addEnum);
    }
  }

  private void addEnum(EnumDescriptor type) {
    add("enum", type, type.getValues().stream().map(it -> it.getName() + "=" + it.getNumber()));
  }

  private void add(String kind, GenericDescriptor subject, Stream<String> members) {
    rows.add(Stream.concat(Stream.of(kind, name(subject)), members).collect(joining(" ")));
  }

  private static String field(FieldDescriptor field) {
    String head = field.getName() + "=" + field.getNumber() + ":";
    if (field.isMapField()) {
      List<FieldDescriptor> entry = field.getMessageType().getFields();
      return head + "map<" + type(entry.get(0)) + "," + type(entry.get(1)) + ">";
    }
    var oneof = field.getRealContainingOneof();
    return head
        + type(field)
        + (field.isRepeated() ? "*" : "")
        + (field.toProto().getProto3Optional() ? "?" : "")
        + (oneof == null ? "" : "@" + oneof.getName());
  }

  private static String type(FieldDescriptor field) {
    return switch (field.getType()) {
      case MESSAGE -> name(field.getMessageType());
      case ENUM -> name(field.getEnumType());
      default -> field.getType().name().toLowerCase(Locale.ROOT);
    };
  }

  private static String name(GenericDescriptor subject) {
    return subject.getFullName().substring(subject.getFile().getPackage().length() + 1);
  }
}
