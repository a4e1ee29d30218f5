package ptahydb.workbench.source;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import ptahydb.wire.Empty;
import ptahydb.wire.SourceEntry;
import ptahydb.wire.SourceMapping;
import ptahydb.wire.SourceSequence;
import ptahydb.wire.SourceValue;

/** Writes the YAML under a claimed key as the contract's values, aliases expanded. */
final class SourceValues {

  private static final int MAX_DEPTH = 64;

  private static final Pattern JSON_NUMBER =
      Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?");

  // Ptah's parser gives these a timestamp tag, which its adapter does not send.
  private static final Pattern TIMESTAMP =
      Pattern.compile(
          "\\d{4}-\\d\\d?-\\d\\d?([Tt](\\d\\d?:){2}[\\d.]+(Z|[+-]\\d\\d:\\d\\d)| (\\d\\d?:){2}[\\d.]+)?");

  private final YamlFile file;

  SourceValues(YamlFile file) {
    this.file = file;
  }

  SourceValue of(Node node) {
    return of(node, 0);
  }

  private SourceValue of(Node node, int depth) {
    if (depth > MAX_DEPTH) {
      throw file.error(node, "this value is nested more than %d levels deep", MAX_DEPTH);
    }
    SourceValue.Builder value = SourceValue.newBuilder().setSpan(file.span(node));
    switch (node) {
      case ScalarNode scalar -> setScalar(scalar, value);
      case SequenceNode sequence when node.getTag().equals(Tag.SEQ) -> {
        SourceSequence.Builder items = value.getSequenceBuilder();
        sequence.getValue().forEach(item -> items.addValues(of(item, depth + 1)));
      }
      case MappingNode _ when node.getTag().equals(Tag.MAP) -> {
        SourceMapping.Builder entries = value.getMappingBuilder();
        new YamlEntry(file, "", node)
            .pairs()
            .forEach((key, pair) -> entries.addEntries(entry(key, pair, depth + 1)));
      }
      default -> throw file.error(node, "the tag %s is not supported", node.getTag());
    }
    return value.build();
  }

  private SourceEntry entry(String key, NodeTuple pair, int depth) {
    if (!of(pair.getKeyNode(), depth).hasText()) {
      throw file.error(pair.getKeyNode(), "the key %s must be text; quote it", key);
    }
    return SourceEntry.newBuilder()
        .setKey(key)
        .setKeySpan(file.span(pair.getKeyNode()))
        .setValue(of(pair.getValueNode(), depth))
        .build();
  }

  private void setScalar(ScalarNode scalar, SourceValue.Builder value) {
    Tag tag = scalar.getTag();
    String text = scalar.getValue();
    if (tag.equals(Tag.NULL)) {
      value.setNull(Empty.getDefaultInstance());
    } else if (tag.equals(Tag.BOOL)) {
      value.setBoolean(Boolean.parseBoolean(text));
    } else if (tag.equals(Tag.INT) || tag.equals(Tag.FLOAT)) {
      value.setNumber(number(scalar));
    } else if (!tag.equals(Tag.STR) && !tag.equals(Tag.ENV_TAG)) {
      throw file.error(scalar, "the tag %s is not supported", tag);
    } else if (scalar.isPlain() && scalar.isResolved() && TIMESTAMP.matcher(text).matches()) {
      throw file.error(scalar, "Ptah does not send an unquoted date or time; quote it");
    } else {
      value.setText(text);
    }
  }

  private String number(ScalarNode scalar) {
    String text = scalar.getValue();
    try {
      if (JSON_NUMBER.matcher(text).matches()) {
        return text;
      }
      if (text.startsWith("0x") || text.startsWith("0o")) {
        return new BigInteger(text.substring(2), text.charAt(1) == 'x' ? 16 : 8).toString();
      }
      // Ptah's parser keeps YAML 1.1's reading of a leading zero.
      return text.matches("0[0-7]+")
          ? new BigInteger(text, 8).toString()
          : new BigDecimal(text).toString();
    } catch (NumberFormatException _) {
      throw file.error(scalar, "this is not a finite number");
    }
  }
}
