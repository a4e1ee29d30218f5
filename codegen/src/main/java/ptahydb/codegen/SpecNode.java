package ptahydb.codegen;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

/** A value in a spec file that knows its key and its line. */
record SpecNode(SpecFile file, JsonPointer pointer, String key, JsonNode json) {
  /** A member the schema requires, or one that reads as empty when it is missing. */
  SpecNode get(String member) {
    return new SpecNode(file, pointer.appendProperty(member), member, json.path(member));
  }

  Optional<SpecNode> find(String member) {
    return json.has(member) ? Optional.of(get(member)) : Optional.empty();
  }

  /** The members of a mapping or the items of a list, in the file's order. */
  List<SpecNode> children() {
    if (json.isArray()) {
      return IntStream.range(0, json.size())
          .mapToObj(i -> new SpecNode(file, pointer.appendIndex(i), key, json.path(i)))
          .toList();
    }
    return json.propertyNames().stream().map(this::get).toList();
  }

  String text() {
    return json.asString("");
  }

  String text(String member) {
    return get(member).text();
  }

  /** A list of scalars; a lone scalar counts as a list of one. */
  List<String> texts(String member) {
    SpecNode node = get(member);
    return node.json.isValueNode()
        ? List.of(node.text())
        : node.children().stream().map(SpecNode::text).toList();
  }

  boolean flag(String member) {
    return json.path(member).asBoolean(false);
  }

  SpecError error(String problem, String fix) {
    return new SpecError(file.name(), file.line(pointer), problem, fix);
  }
}
