package ptahydb.tests.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import com.google.protobuf.util.JsonFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import ptahydb.tests.harness.Project;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.tests.tables.Rig;
import ptahydb.wire.CompareModelsRequest;
import ptahydb.wire.ComparedModels;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.NormalizeValuesRequest;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ValueInput;
import ptahydb.wire.ValueModel;

/** The one request of a real Ptah that is on record: the comparison of a transfer. */
class RecordedComparisonTest {
  private final ProviderGrpc.ProviderBlockingStub provider =
      ProviderGrpc.newBlockingStub(RunningProvider.shared().channel());

  /** Only the models and their payloads are replaced, since they were the Go provider's. */
  private CompareModelsRequest request(String feed) throws IOException {
    var request = CompareModelsRequest.newBuilder();
    JsonFormat.parser()
        .merge(
            Files.readString(Project.shared("recorded/wire/compare-transfers.request.json")),
            request);
    remap(
        request.getDesiredBuilder().getRecordsBuilder(0),
        json -> json.replace("flushInterval", "flush_interval").replace("lambda", "using"));
    remap(
        request.getDeclaredFacetsBuilder(0),
        json ->
            json.replaceAll("FORMAT_|MODE_", "")
                .replaceAll("\"topic\":\\{(.*),\"partitioningSettings\":\\{}}", "$1")
                .replace("\"feed\"", '"' + feed + '"'));
    for (var side :
        List.of(
            request.getDesiredBuilder(),
            request.getCurrentBuilder(),
            request.getCurrentContextBuilder())) {
      side.getCoverageBuilder()
          .getKindsBuilderList()
          .forEach(
              kind -> kind.setModel(ours(kind.getModel().getKind(), side.getRepresentation())));
    }
    return request.build();
  }

  private static ValueModel ours(String kind, ValueInput.Representation side) {
    return Rig.offline(Rig.NEWEST).engine().getValueModelsList().stream()
        .filter(model -> model.getKind().equals(kind) && model.getRepresentation() == side)
        .findAny()
        .orElseThrow();
  }

  private void remap(ComparisonRecord.Builder record, UnaryOperator<String> spelling) {
    ValueModel model = ours(record.getKind(), ValueInput.Representation.DESIRED);
    var request = NormalizeValuesRequest.newBuilder().setEngine("ydb");
    request
        .addValuesBuilder()
        .setId(record.getValue().getId())
        .setRepresentation(ValueInput.Representation.DESIRED)
        .setValue(
            record.getValue().getValue().toBuilder()
                .setEncoding(model.getEncoding())
                .setDefinitionSha256(model.getDefinitionSha256())
                .setPayload(
                    ByteString.copyFromUtf8(
                        spelling.apply(record.getValue().getValue().getPayload().toStringUtf8()))));
    record.setValue(provider.normalizeValues(request.build()).getValues(0));
  }

  @Test
  void itIsAnsweredWithTheCreationOfItsTransfer() throws IOException {
    ComparedModels reply = provider.compareModels(request("feed"));
    assertThat(reply.getUndecidedList()).isEmpty();
    assertThat(reply.getChangesList())
        .singleElement()
        .satisfies(change -> {
          assertThat(change.getSubject().getName().getSource()).isEqualTo("ingest_orders");
          assertThat(change.getValue().getValue().getPayload().toStringUtf8())
              .contains("after", "shop/orders/feed", "archiver", "PT1S")
              .doesNotContain("before");
        });
  }

  @Test
  void withAnotherChangefeedDeclaredItIsRefused() throws IOException {
    CompareModelsRequest request = request("other");
    assertThatThrownBy(() -> provider.compareModels(request))
        .hasMessageContaining("shop/orders/feed");
  }
}
