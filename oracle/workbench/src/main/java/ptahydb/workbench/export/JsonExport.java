package ptahydb.workbench.export;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.util.JsonFormat;
import java.util.List;
import ptahydb.wire.ComparisonCoverage;
import ptahydb.wire.ComparisonRecord;
import ptahydb.workbench.schema.DesiredSchema;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** What a read found, in the contract's own messages. As in Ptah, it is no schema source. */
public final class JsonExport {
  private JsonExport() {}

  public static String of(DesiredSchema read) {
    ComparisonCoverage.Builder coverage = read.features().coverage().toBuilder();
    coverage.getKindsBuilderList().forEach(kind -> kind.getModelBuilder().clearDefinitionJson());
    ObjectNode document = JsonMapper.shared().createObjectNode();
    document.putArray("tables").addAll(trees(List.copyOf(read.tables().values())));
    document.set("common_objects", tree(read.common()));
    document
        .putArray("values")
        .addAll(
            trees(
                read.features().records().stream()
                    .map(ComparisonRecord::getValue)
                    .map(value -> value.getValue())
                    .toList()));
    document.set("coverage", tree(coverage.build()));
    return document.toPrettyString();
  }

  private static List<JsonNode> trees(List<? extends Message> messages) {
    return messages.stream().map(JsonExport::tree).toList();
  }

  private static JsonNode tree(Message message) {
    try {
      return JsonMapper.shared()
          .readTree(JsonFormat.printer().preservingProtoFieldNames().print(message));
    } catch (InvalidProtocolBufferException impossible) {
      throw new AssertionError(impossible);
    }
  }
}
