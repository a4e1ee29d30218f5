package ptahydb.plugin.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.google.protobuf.ByteString;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import ptahydb.kernel.Refusal;
import ptahydb.wire.CompareModelsRequest;
import ptahydb.wire.ComparisonCoverage;
import ptahydb.wire.ComparisonKindCoverage;
import ptahydb.wire.ComparisonState;
import ptahydb.wire.DecodeSourceRequest;
import ptahydb.wire.Description;
import ptahydb.wire.Engine;
import ptahydb.wire.SourceDocument;
import ptahydb.wire.ValueInput;
import ptahydb.wire.ValueModel;

class CompactFormsTest {
  private static final ValueModel REFERENCE =
      ValueModel.newBuilder()
          .setKind("example/topic")
          .setRepresentation(ValueInput.Representation.DESIRED)
          .setSchemaVersion(1)
          .setDefinitionSha256("ab")
          .build();
  private static final ValueModel TOPIC =
      REFERENCE.toBuilder()
          .setEncoding("json")
          .setDefinitionJson(ByteString.copyFromUtf8("{\"a\":1}"))
          .build();
  private static final ValueModel FOREIGN = TOPIC.toBuilder().setDefinitionSha256("cd").build();
  private static final List<ValueModel> DESCRIBED = List.of(TOPIC);

  @Test
  void aRepeatedListTravelsOnceAndItsModelsByReference() {
    var whole = request(coverage(0, 0, TOPIC, FOREIGN), coverage(0, 0, TOPIC, FOREIGN));
    var compact = request(coverage(1, 0, REFERENCE, FOREIGN), coverage(0, 1));

    assertThat(new CompactForms(DESCRIBED, true).compact(whole)).isEqualTo(compact);
    assertThat(new CompactForms(DESCRIBED, true).expand(compact)).isEqualTo(whole);
  }

  @Test
  void eachFormIsSentOnlyToAHostThatTakesIt() {
    var whole = request(coverage(0, 0, TOPIC), coverage(0, 0, TOPIC));

    assertThat(new CompactForms(List.of(), false).compact(whole)).isSameAs(whole);
    assertThat(new CompactForms(DESCRIBED, false).compact(whole))
        .isEqualTo(request(coverage(0, 0, REFERENCE), coverage(0, 0, REFERENCE)));
    assertThat(new CompactForms(List.of(), true).compact(whole))
        .isEqualTo(request(coverage(1, 0, TOPIC), coverage(0, 1)));
  }

  @Test
  void unlikeListsAreNotShared() {
    var whole = request(coverage(0, 0, TOPIC), coverage(0, 0, FOREIGN));

    assertThat(new CompactForms(List.of(), true).compact(whole))
        .isEqualTo(request(coverage(1, 0, TOPIC), coverage(2, 0, FOREIGN)));
  }

  @Test
  void aKeyMayBeUsedBeforeItIsDefined() {
    assertThat(
            new CompactForms(DESCRIBED, true)
                .expand(request(coverage(0, 7), coverage(7, 0, REFERENCE))))
        .isEqualTo(request(coverage(0, 0, TOPIC), coverage(0, 0, TOPIC)));
  }

  @Test
  void referencesResolveInsideRepeatedFields() {
    var document = SourceDocument.newBuilder().addModels(FOREIGN).addModels(REFERENCE);
    var request = DecodeSourceRequest.newBuilder().addDocuments(document).build();

    assertThat(new CompactForms(DESCRIBED, true).expand(request).getDocuments(0).getModelsList())
        .containsExactly(FOREIGN, TOPIC);
  }

  @Test
  void aWholeRequestIsNotCopied() {
    var whole = request(coverage(0, 0, TOPIC), coverage(0, 0));

    assertThat(new CompactForms(DESCRIBED, true).expand(whole)).isSameAs(whole);
  }

  @Test
  void theDescriptionKeepsItsModels() {
    var description =
        Description.newBuilder().addEngines(Engine.newBuilder().addValueModels(TOPIC)).build();

    assertThat(new CompactForms(DESCRIBED, true).compact(description)).isSameAs(description);
  }

  static List<Arguments> unresolvable() {
    var none = coverage(0, 0);
    var otherVersion = REFERENCE.toBuilder().setSchemaVersion(2).build();
    var overfull = REFERENCE.toBuilder().setEncoding("json").build();
    return List.of(
        arguments(request(coverage(0, 0, otherVersion), none), "\"example/topic\" of version 2"),
        arguments(request(coverage(0, 0, overfull), none), "matches no model"),
        arguments(request(coverage(0, 3), none), "key 3 is used but not defined"),
        arguments(request(coverage(3, 0), none), "key 3 is defined with no kinds"),
        arguments(request(coverage(3, 0, TOPIC), coverage(3, 0, TOPIC)), "key 3 is defined twice"),
        arguments(request(coverage(3, 0, TOPIC), coverage(0, 3, TOPIC)), "lists kinds and also"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("unresolvable")
  void whatDoesNotResolveIsInvalid(CompareModelsRequest request, String cause) {
    assertThatExceptionOfType(Refusal.class)
        .isThrownBy(() -> new CompactForms(DESCRIBED, true).expand(request))
        .withMessageContaining(cause)
        .returns(Refusal.Kind.INVALID, Refusal::kind);
  }

  private static ComparisonCoverage coverage(int key, int of, ValueModel... models) {
    var coverage = ComparisonCoverage.newBuilder().setKindsKey(key).setKindsOf(of);
    for (ValueModel model : models) {
      coverage.addKinds(ComparisonKindCoverage.newBuilder().setModel(model));
    }
    return coverage.build();
  }

  private static CompareModelsRequest request(
      ComparisonCoverage desired, ComparisonCoverage current) {
    return CompareModelsRequest.newBuilder()
        .setDesired(ComparisonState.newBuilder().setCoverage(desired))
        .setCurrent(ComparisonState.newBuilder().setCoverage(current))
        .build();
  }
}
