package ptahydb.workbench.export;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.api.lowlevel.Serialize;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;
import ptahydb.wire.SourceEntry;
import ptahydb.wire.SourceValue;
import ptahydb.workbench.Failure;

/** A YAML mapping that is being written. A setter leaves out what is empty or false. */
final class YamlTree {
  /** What no version of YAML reads as a number, a date, a boolean or a null. */
  private static final Pattern PLAIN =
      Pattern.compile("(?!(?i:true|false|null|yes|no|on|off|y|n)$)[A-Za-z_][\\w./-]*");

  /** A key holds another tree or a finished node. */
  private final Map<String, Object> entries = new LinkedHashMap<>();

  YamlTree child(String key) {
    if (entries.computeIfAbsent(key, _ -> new YamlTree()) instanceof YamlTree tree) {
      return tree;
    }
    throw twice(key);
  }

  void text(String key, String text) {
    if (!text.isEmpty()) {
      literal(key, text);
    }
  }

  void literal(String key, String text) {
    put(key, node(text));
  }

  void flag(String key, boolean set) {
    if (set) {
      put(key, new ScalarNode(Tag.BOOL, "true", ScalarStyle.PLAIN));
    }
  }

  void list(String key, List<String> texts) {
    if (!texts.isEmpty()) {
      put(
          key,
          new SequenceNode(Tag.SEQ, texts.stream().map(YamlTree::node).toList(), FlowStyle.FLOW));
    }
  }

  /** A mapping joins the one that the key already holds. */
  void value(String key, SourceValue value) {
    if (value.hasMapping()) {
      child(key).addAll(value.getMapping().getEntriesList());
    } else {
      put(key, node(value));
    }
  }

  void addAll(List<SourceEntry> written) {
    written.forEach(entry -> value(entry.getKey(), entry.getValue()));
  }

  private void put(String key, Node node) {
    if (entries.put(key, node) != null) {
      throw twice(key);
    }
  }

  private static Failure twice(String key) {
    return Failure.rejected("the export writes the key %s twice", key);
  }

  private static Node node(String text) {
    ScalarStyle style =
        PLAIN.matcher(text).matches()
            ? ScalarStyle.PLAIN
            : text.contains("\n") ? ScalarStyle.LITERAL : ScalarStyle.DOUBLE_QUOTED;
    return new ScalarNode(Tag.STR, text, style);
  }

  private static Node node(SourceValue value) {
    return switch (value.getValueCase()) {
      case TEXT -> node(value.getText());
      case BOOLEAN ->
          new ScalarNode(Tag.BOOL, Boolean.toString(value.getBoolean()), ScalarStyle.PLAIN);
      case NUMBER ->
          new ScalarNode(
              value.getNumber().matches("-?\\d+") ? Tag.INT : Tag.FLOAT,
              value.getNumber(),
              ScalarStyle.PLAIN);
      case NULL -> new ScalarNode(Tag.NULL, "null", ScalarStyle.PLAIN);
      case SEQUENCE -> {
        List<SourceValue> items = value.getSequence().getValuesList();
        yield new SequenceNode(
            Tag.SEQ,
            items.stream().map(YamlTree::node).toList(),
            items.stream().anyMatch(SourceValue::hasMapping) ? FlowStyle.BLOCK : FlowStyle.FLOW);
      }
      case MAPPING -> {
        var tree = new YamlTree();
        tree.addAll(value.getMapping().getEntriesList());
        yield tree.node();
      }
      case SQL, REFERENCE, VALUE_NOT_SET ->
          throw Failure.rejected("YAML holds no %s", value.getValueCase());
    };
  }

  private Node node() {
    List<NodeTuple> pairs = new ArrayList<>();
    entries.forEach((key, value) ->
        pairs.add(
            new NodeTuple(node(key), value instanceof YamlTree tree ? tree.node() : (Node) value)));
    return new MappingNode(Tag.MAP, pairs, FlowStyle.BLOCK);
  }

  @Override
  public String toString() {
    DumpSettings settings =
        DumpSettings.builder().setSchema(new CoreSchema()).setSplitLines(false).build();
    return new Present(settings)
        .emitToString(new Serialize(settings).serializeOne(node()).iterator());
  }
}
