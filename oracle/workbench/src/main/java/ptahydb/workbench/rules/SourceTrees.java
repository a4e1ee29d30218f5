package ptahydb.workbench.rules;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import ptahydb.wire.SourceDocument;
import ptahydb.wire.SourcePosition;
import ptahydb.wire.SourceSpan;
import ptahydb.wire.SourceTrace;
import ptahydb.wire.SourceValue;

/** The value trees of one DecodeSource request, the spans in them and the paths into them. */
final class SourceTrees {
  private static final int MAX_DEPTH = 64;
  private static final int MAX_NODES = 65_536;

  private final Target target;
  private int nodes;
  private boolean encoded;

  // One fragment can hold thousands of objects, each with a trace into the same mapping.
  private final IdentityHashMap<Object, Map<String, Field>> entries = new IdentityHashMap<>();
  private final IdentityHashMap<Object, List<Field>> items = new IdentityHashMap<>();

  SourceTrees(Target target) {
    this.target = target;
  }

  /** Lines and columns start at 1, columns count bytes, and the offsets agree with both. */
  static void span(Field field, long documentBytes) {
    field.present("start.line", "start.column", "end.line", "end.column");
    SourceSpan span = field.as(SourceSpan.class);
    SourcePosition first = SourcePosition.newBuilder().setLine(1).setColumn(1).build();
    field
        .must(
            Long.compareUnsigned(span.getEnd().getByteOffset(), documentBytes) <= 0,
            "must end inside the document")
        .must(
            leadsTo(first, span.getStart()) && leadsTo(span.getStart(), span.getEnd()),
            "must have offsets that agree with its lines and byte columns");
  }

  /** A trace's path leads to a value of its fragment. */
  void resolves(Field trace, Field fragment) {
    trace.specified("root").atMost(MAX_DEPTH, "path").absent("in a fragment's trace", "span");
    boolean inherited = trace.at("root").holds(SourceTrace.Root.INHERITED_ATTRIBUTES);
    Field mapping = fragment.at(inherited ? "inherited_attributes" : "value.mapping");
    trace.at("root").must(!inherited || mapping.isSet(), "must be a part that the fragment has");
    Field value = inherited ? mapping : fragment.at("value");
    for (Field step : trace.each("path")) {
      value =
          step.has("index")
              ? step.pick("index", itemsOf(value))
              : step.present("key").at("key").lookUp(entriesOf(mapping), "a key there").at("value");
      mapping = value.at("mapping");
    }
  }

  void document(Field document) {
    long bytes = document.number("byte_length");
    count(document, 1 + document.count("bindings") + document.count("fragments"));
    for (Field fragment : document.each("fragments")) {
      position(fragment.at("span"), bytes, true);
      entries(fragment.at("inherited_attributes"), 0, bytes, false);
      if (fragment.has("block")) {
        block(fragment.at("block"), 0, bytes);
      } else {
        value(fragment.present("value").at("value"), 0, bytes, true);
      }
    }
  }

  /** What a provider wrote has no positions, and Ptah writes a Go attribute only from text. */
  void encoded(Field document) {
    encoded = true;
    document(document);
    if (document.at("format").holds(SourceDocument.Format.GO_ANNOTATIONS)) {
      document
          .each("fragments.value.mapping.entries.value")
          .forEach(value -> value.present("text"));
    }
  }

  private void block(Field block, int depth, long bytes) {
    count(block, 1 + block.count("labels"));
    position(block.at("span"), bytes, true);
    block.each("labels.span").forEach(span -> position(span, bytes, true));
    entries(block.at("attributes"), depth, bytes, true);
    block.each("children").forEach(child -> block(child, depth + 1, bytes));
  }

  private void value(Field value, int depth, long bytes, boolean authored) {
    count(value, 1);
    value.must(depth <= MAX_DEPTH, "must be nested no deeper than " + MAX_DEPTH);
    position(value.at("span"), bytes, authored);
    value
        .must(
            value.as(SourceValue.class).getValueCase() != SourceValue.ValueCase.VALUE_NOT_SET,
            "must hold a value")
        .optional(Syntax.NUMBER, "number")
        .optional(Syntax.NOT_BLANK, "sql")
        .ifGiven("reference", reference -> Identities.reference(target, reference));
    entries(value.at("mapping"), depth, bytes, authored);
    value.each("sequence.values").forEach(item -> value(item, depth + 1, bytes, authored));
  }

  private void entries(Field mapping, int depth, long bytes, boolean authored) {
    for (Field entry : mapping.uniqueBy("entries", "key")) {
      position(entry.at("key_span"), bytes, authored);
      value(entry.at("value"), depth + 1, bytes, authored);
    }
  }

  private void count(Field place, int more) {
    nodes += more;
    place.must(nodes <= MAX_NODES, "must be within the batch's " + MAX_NODES + " nodes");
  }

  /** An inherited default was never written, so it may have no position. */
  private void position(Field span, long bytes, boolean authored) {
    if (encoded) {
      span.must(!span.isSet(), "must not be set in an export");
    } else if (authored || span.isSet()) {
      span(span, bytes);
    }
  }

  private static boolean leadsTo(SourcePosition from, SourcePosition to) {
    long bytes = to.getByteOffset() - from.getByteOffset();
    long lines = Integer.toUnsignedLong(to.getLine()) - Integer.toUnsignedLong(from.getLine());
    long column = Integer.toUnsignedLong(to.getColumn());
    return lines == 0
        ? bytes >= 0 && bytes == column - Integer.toUnsignedLong(from.getColumn())
        : lines > 0 && bytes >= lines + column - 1;
  }

  private Map<String, Field> entriesOf(Field mapping) {
    return entries.computeIfAbsent(
        mapping.value(), _ -> Field.distinct(mapping.each("entries"), entry -> entry.text("key")));
  }

  private List<Field> itemsOf(Field value) {
    return items.computeIfAbsent(
        value.value(), _ -> value.defines("sequence") ? value.each("sequence.values") : List.of());
  }
}
