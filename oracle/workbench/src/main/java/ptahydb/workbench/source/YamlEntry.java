package ptahydb.workbench.source;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import ptahydb.wire.SourceSpan;
import ptahydb.workbench.Failure;

/** A named mapping that remembers which keys were read, so that none is ignored in silence. */
final class YamlEntry {

  private final YamlFile file;
  private final String key;
  private final Node node;
  private final Map<String, NodeTuple> pairs = new LinkedHashMap<>();
  private final Set<String> read = new HashSet<>();

  YamlEntry(YamlFile file, String key, Node node) {
    this.file = file;
    this.key = key;
    this.node = node;
    if (node instanceof MappingNode mapping) {
      for (NodeTuple pair : mapping.getValue()) {
        String name = scalar(pair.getKeyNode(), "a key");
        if (pairs.put(name, pair) != null) {
          throw file.error(pair.getKeyNode(), "the key %s is written twice", name);
        }
      }
    } else if (!isNull(node)) {
      throw file.error(node, "%s must be a mapping", key);
    }
  }

  String key() {
    return key;
  }

  /** Its {@code name}, which defaults to its key. */
  String name() {
    String name = text("name");
    return name.isEmpty() ? key : name;
  }

  Map<String, NodeTuple> pairs() {
    return pairs;
  }

  Optional<Node> take(String name) {
    read.add(name);
    return Optional.ofNullable(pairs.get(name)).map(NodeTuple::getValueNode);
  }

  /** A scalar as written, whatever its type; a null counts as left out. */
  Optional<String> optionalText(String name) {
    return take(name).filter(value -> !isNull(value)).map(value -> scalar(value, name));
  }

  String text(String name) {
    return optionalText(name).orElse("");
  }

  boolean flag(String name, boolean omitted) {
    return take(name)
        .filter(value -> !isNull(value))
        .map(value -> flag(name, value))
        .orElse(omitted);
  }

  /** Where Ptah's parser fills a flag, it also takes YAML 1.1's words for one. */
  private boolean flag(String name, Node value) {
    if (value.getTag().equals(Tag.BOOL)) {
      return Boolean.parseBoolean(scalar(value, name));
    }
    return switch (value instanceof ScalarNode word ? word.getValue() : "") {
      case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON" -> true;
      case "n", "N", "no", "No", "NO", "off", "Off", "OFF" -> false;
      default -> throw file.error(value, "%s must be true or false", name);
    };
  }

  /** A sequence, or one scalar with commas. */
  List<String> list(String name) {
    Stream<String> items =
        take(name).orElse(node) instanceof SequenceNode sequence
            ? sequence.getValue().stream().map(item -> scalar(item, "an item of " + name))
            : Arrays.stream(text(name).split(","));
    return items.map(String::strip).filter(item -> !item.isEmpty()).toList();
  }

  Optional<YamlEntry> child(String name) {
    return take(name).map(value -> new YamlEntry(file, name, value));
  }

  /** The entries of the mapping under {@code name}, in written order. */
  List<YamlEntry> children(String name) {
    List<YamlEntry> children = new ArrayList<>();
    child(name)
        .ifPresent(group ->
            group.pairs.forEach((childKey, pair) ->
                children.add(new YamlEntry(file, childKey, pair.getValueNode()))));
    return children;
  }

  /**
   * Refuses the first key nobody read. {@code unloaded} are Ptah's keys that the workbench lacks.
   */
  void finish(String what, Set<String> unloaded) {
    pairs.forEach((name, pair) -> {
      if (!read.contains(name)) {
        throw unloaded.contains(name)
            ? file.error(pair.getKeyNode(), "the workbench does not load %s of %s", name, what)
            : file.error(pair.getKeyNode(), "unknown key %s of %s", name, what);
      }
    });
  }

  SourceSpan span() {
    return file.span(node);
  }

  Failure error(String problem) {
    return file.error(node, "%s", problem);
  }

  private String scalar(Node value, String what) {
    if (value instanceof ScalarNode scalar) {
      return scalar.getValue();
    }
    throw file.error(value, "%s must be a single value", what);
  }

  private static boolean isNull(Node value) {
    return value.getTag().equals(Tag.NULL);
  }
}
