package ptahydb.plugin.wire;

import java.util.List;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.Span;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Form;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.kernel.source.Declaration.Scalar;
import ptahydb.kernel.source.Declaration.Sequence;
import ptahydb.wire.Empty;
import ptahydb.wire.SourceMapping;
import ptahydb.wire.SourceSequence;
import ptahydb.wire.SourceSpan;
import ptahydb.wire.SourceValue;

/** Between the values that the host parses or writes and declarations. */
public final class Sources {
  private Sources() {}

  public static Declaration declaration(SourceValue value) {
    Span span = span(value.getSpan());
    return switch (value.getValueCase()) {
      case NULL -> new Scalar(Form.NULL, "null", span);
      case BOOLEAN -> new Scalar(Form.BOOLEAN, Boolean.toString(value.getBoolean()), span);
      case TEXT -> new Scalar(Form.TEXT, value.getText(), span);
      case NUMBER -> new Scalar(Form.NUMBER, value.getNumber(), span);
      case SEQUENCE ->
          new Sequence(
              value.getSequence().getValuesList().stream().map(Sources::declaration).toList(),
              span);
      case MAPPING -> new Mapping(entries(value.getMapping()), span);
      case SQL, REFERENCE, VALUE_NOT_SET ->
          throw Refusal.invalid("a setting takes a plain value, not an expression").at(span);
    };
  }

  public static List<Entry> entries(SourceMapping mapping) {
    return mapping.getEntriesList().stream()
        .map(e -> new Entry(e.getKey(), declaration(e.getValue()), span(e.getKeySpan())))
        .toList();
  }

  /** A value for the host to write, which has no position. */
  public static SourceValue value(Declaration declaration) {
    var value = SourceValue.newBuilder();
    return (switch (declaration) {
          case Scalar(Form form, String text, _) ->
              switch (form) {
                case TEXT -> value.setText(text);
                case NUMBER -> value.setNumber(text);
                case BOOLEAN -> value.setBoolean(Boolean.parseBoolean(text));
                case NULL -> value.setNull(Empty.getDefaultInstance());
              };
          case Sequence sequence ->
              value.setSequence(
                  SourceSequence.newBuilder()
                      .addAllValues(sequence.items().stream().map(Sources::value).toList()));
          case Mapping mapping -> value.setMapping(mapping(mapping.entries()));
        })
        .build();
  }

  public static SourceMapping mapping(List<Entry> entries) {
    var mapping = SourceMapping.newBuilder();
    entries.forEach(e -> mapping.addEntriesBuilder().setKey(e.key()).setValue(value(e.value())));
    return mapping.build();
  }

  public static Span span(SourceSpan span) {
    return new Span(
        (int) span.getStart().getByteOffset(),
        (int) span.getEnd().getByteOffset(),
        span.getStart().getLine(),
        span.getStart().getColumn());
  }
}
