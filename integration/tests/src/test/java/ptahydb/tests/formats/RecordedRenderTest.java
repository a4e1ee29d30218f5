package ptahydb.tests.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import ptahydb.tests.harness.Project;
import ptahydb.tests.tables.Rig;
import ptahydb.wire.DecodedSourceDocument;
import ptahydb.wire.GoSourceDirective;
import ptahydb.wire.SourceDocument;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.plan.Planner;
import ptahydb.workbench.plan.Rendering;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Key;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The statements that a real Ptah printed for a schema, held against the provider's. */
class RecordedRenderTest {
  @TestFactory
  Stream<DynamicTest> rendersTheRecordedStatements() throws IOException {
    return Files.readAllLines(Project.shared("recorded/render.jsonl")).stream()
        .map(JsonMapper.shared()::readTree)
        .map(recorded ->
            dynamicTest(
                recorded.get("name").asString(),
                () ->
                    assertThat(statements(recorded.get("input")))
                        .containsExactlyElementsOf(
                            recorded
                                .at("/expect/statements")
                                .valueStream()
                                .map(JsonNode::asString)
                                .toList())));
  }

  /** The one YAML recording is of a plan for an empty directory, and the others of a render. */
  private static List<String> statements(JsonNode input) {
    if (input.has("text")) {
      try (var rig = new Rig()) {
        // A plan prints a unit's statements one below the other, and the recording lists them all.
        return List.of(
            String.join("\n", rig.plan(input.get("text").asString()).preview()).split("(?<=;)\n"));
      }
    }
    Target target = Rig.offline(Rig.NEWEST);
    return new Rendering(
            target, Planner.create(target, annotated(target, input.get("declarations"))))
        .statements();
  }

  /** Ptah's own directives mean what its YAML keys do; the others go to the provider as Go. */
  private static DesiredSchema annotated(Target target, JsonNode declarations) {
    ObjectNode yaml = JsonMapper.shared().createObjectNode();
    SourceDocument.Builder document = Documents.empty(target, SourceDocument.Format.GO_ANNOTATIONS);
    for (JsonNode declaration : declarations) {
      String struct = declaration.get("struct").asString();
      JsonNode attributes = declaration.get("attributes");
      switch (declaration.get("directive").asString()) {
        case "ptah:schema:table" -> {
          yaml.withObjectProperty("tables").set(struct, attributes);
          document
              .addBindingsBuilder()
              .setId(struct)
              .setObject(Key.table("", attributes.get("name").asString()).reference("ydb"));
        }
        case "ptah:schema:field" ->
            addColumn(
                yaml.withObject(
                    "/tables/" + struct + "/columns/" + declaration.get("field").asString()),
                attributes);
        default -> addDirective(target, document, declaration);
      }
    }
    DecodedSourceDocument decoded = Documents.decode(target, document);
    return Rig.load(target, yaml.toString())
        .with(Documents.features(target, decoded, decoded.getCoverage()));
  }

  private static void addColumn(ObjectNode column, JsonNode attributes) {
    attributes.forEachEntry((key, value) -> {
      if (key.startsWith("platform.ydb.")) {
        column.withObject("/platform/ydb").set(key.substring(key.lastIndexOf('.') + 1), value);
      } else if (value.asString().equals("true")) {
        column.put(key, true);
      } else {
        column.set(key, value);
      }
    });
  }

  private static void addDirective(
      Target target, SourceDocument.Builder document, JsonNode declaration) {
    GoSourceDirective claim =
        target.engine().getGoSourceDirectivesList().stream()
            .filter(one -> one.getDirective().equals(declaration.get("directive").asString()))
            .findAny()
            .orElseThrow();
    String id = Integer.toString(document.getFragmentsCount());
    var fragment =
        document
            .addFragmentsBuilder()
            .setId(id)
            .setGoDirective(claim)
            .setSelector(claim.getSelector());
    if (claim.getScope() == GoSourceDirective.Scope.TABLE) {
      fragment.setBindingId(declaration.get("struct").asString());
    }
    var attributes = fragment.getValueBuilder().getMappingBuilder();
    declaration
        .get("attributes")
        .forEachEntry((key, value) ->
            attributes.addEntriesBuilder().setKey(key).getValueBuilder().setText(value.asString()));
  }
}
