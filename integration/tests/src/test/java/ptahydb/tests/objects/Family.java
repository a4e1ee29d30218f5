package ptahydb.tests.objects;

import java.nio.file.Path;
import java.util.List;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import ptahydb.tests.harness.Project;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.wire.ScopeSelection;
import ptahydb.workbench.TextFiles;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A standalone family that the provider describes, with the sample that its spec file gives. */
record Family(ScopeSelection selection, JsonNode spec) {

  static final String NAME = "sample";

  /** All that Describe lists, so that a new family is among them without an edit here. */
  static List<Family> all() {
    return RunningProvider.shared().host().engine().getScopeSelectionsList().stream()
        .map(Family::of)
        .toList();
  }

  private static Family of(ScopeSelection selection) {
    Path file =
        Project.ROOT.resolve("spec/models" + selection.getKind().replaceAll(".*/", "/") + ".yaml");
    Object spec = new Load(LoadSettings.builder().build()).loadFromString(TextFiles.read(file));
    return new Family(selection, JsonMapper.shared().valueToTree(spec));
  }

  String text(String pointer) {
    return spec.at(pointer).asString("");
  }

  boolean changes() {
    return spec.get("sample").has("changed");
  }

  boolean keptWhenOmitted() {
    return text("/omitted").equals("keep");
  }

  /** A YAML schema of only what the sample needs. */
  String without() {
    return beside().toString();
  }

  String declared() {
    return with(JsonMapper.shared().createObjectNode());
  }

  String changed() {
    return with(spec.at("/sample/changed"));
  }

  /** The sample with some settings stated anew. */
  String with(JsonNode settings) {
    ObjectNode schema = beside();
    schema
        .putObject(text("/sources/yaml"))
        .putObject(NAME)
        .setAll((ObjectNode) spec.at("/sample/declared"))
        .setAll((ObjectNode) settings);
    return schema.toString();
  }

  private ObjectNode beside() {
    return spec.at("/sample/beside") instanceof ObjectNode beside
        ? beside.deepCopy()
        : JsonMapper.shared().createObjectNode();
  }

  @Override
  public String toString() {
    return text("/noun");
  }
}
