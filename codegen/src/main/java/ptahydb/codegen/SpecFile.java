package ptahydb.codegen;

import com.networknt.schema.Error;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import tools.jackson.core.JsonPointer;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One YAML file of the spec, checked against its JSON Schema, with the line of every value. */
final class SpecFile {
  private static final JsonMapper JSON = JsonMapper.shared();

  private final String name;
  private final Map<String, Integer> lines = new HashMap<>();

  private SpecFile(String name) {
    this.name = name;
  }

  /** Loads {@code spec/<path>.yaml} under {@code spec/schema/<schema>.json}. */
  static SpecNode load(Path spec, String path, String schema) throws IOException {
    var file = new SpecFile("spec/" + path + ".yaml");
    Path rules = spec.resolve("schema/" + schema + ".json");
    if (!Files.exists(rules)) {
      throw new SpecError(
          file.name, 1, "the file has no JSON Schema", "Add spec/schema/" + schema + ".json.");
    }
    JsonNode tree = file.parse(spec.resolve(path + ".yaml"));
    file.validate(tree, JSON.readTree(rules));
    return new SpecNode(file, JsonPointer.empty(), Path.of(path).getFileName().toString(), tree);
  }

  String name() {
    return name;
  }

  /** The line of a value, or of the nearest value around it that the file holds. */
  int line(JsonPointer pointer) {
    Integer line = lines.get(pointer.toString());
    return line != null ? line : pointer.matches() ? 1 : line(pointer.head());
  }

  private JsonNode parse(Path file) throws IOException {
    try {
      return parse(Files.readString(file));
    } catch (CharacterCodingException _) {
      throw new SpecError(name, 1, "the file is not UTF-8 text", "Save it as UTF-8.");
    }
  }

  private JsonNode parse(String text) {
    try {
      return new Compose(LoadSettings.builder().build())
          .composeString(text)
          .map(root -> tree(root, JsonPointer.empty()))
          .orElseGet(JSON::nullNode);
    } catch (MarkedYamlEngineException malformed) {
      int line = malformed.getProblemMark().map(Mark::getLine).orElse(0) + 1;
      throw new SpecError(name, line, malformed.getProblem(), "Write valid YAML.");
    } catch (ReaderException unprintable) {
      int line =
          (int) text.substring(0, text.indexOf(unprintable.getCodePoint()) + 1).lines().count();
      throw new SpecError(name, line, "the line holds a control character", "Remove it.");
    }
  }

  private JsonNode tree(Node node, JsonPointer pointer) {
    lines.putIfAbsent(pointer.toString(), line(node));
    if (node.isRecursive()) {
      throw new SpecError(name, line(node), "the value holds itself", "Remove the alias.");
    }
    if (node instanceof MappingNode mapping) {
      ObjectNode object = JSON.createObjectNode();
      for (NodeTuple member : mapping.getValue()) {
        int line = line(member.getKeyNode());
        if (!(member.getKeyNode() instanceof ScalarNode key) || object.has(key.getValue())) {
          throw new SpecError(name, line, "the key is repeated or no text", "Name each key once.");
        }
        JsonPointer inner = pointer.appendProperty(key.getValue());
        lines.put(inner.toString(), line);
        object.set(key.getValue(), tree(member.getValueNode(), inner));
      }
      return object;
    }
    if (node instanceof SequenceNode sequence) {
      ArrayNode array = JSON.createArrayNode();
      sequence.getValue().forEach(item -> array.add(tree(item, pointer.appendIndex(array.size()))));
      return array;
    }
    String scalar = ((ScalarNode) node).getValue();
    try {
      // The loader's schema is JSON's, so an untagged scalar that is not text is a JSON literal.
      return node.getTag().equals(Tag.STR) ? JSON.stringNode(scalar) : JSON.readTree(scalar);
    } catch (StreamReadException _) {
      throw new SpecError(
          name, line(node), scalar + " is no text, number or boolean", "Quote it, without a tag.");
    }
  }

  private static int line(Node node) {
    return node.getStartMark().map(Mark::getLine).orElse(0) + 1;
  }

  private void validate(JsonNode tree, JsonNode schema) {
    var registry = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    for (Error error : registry.getSchema(schema).validate(tree)) {
      JsonPointer place = JsonPointer.compile(error.getInstanceLocation().toString());
      if (error.getProperty() != null) {
        place = place.appendProperty(error.getProperty());
      }
      // Each schema describes itself as an instruction, which is the fix.
      JsonPointer rule = JsonPointer.compile(error.getSchemaLocation().getFragment().toString());
      String fix = schema.at(rule.head()).path("description").asString("See spec/schema.");
      throw new SpecError(name, line(place), place + ": " + error.getMessage(), fix);
    }
  }
}
