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
import ptahydb.wire.SourceSpan;
import ptahydb.wire.SourceValue;

/** A value that the host parsed out of YAML or Go, as a declaration. */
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
      case MAPPING -> {
        List<Entry> entries =
            value.getMapping().getEntriesList().stream()
                .map(e -> new Entry(e.getKey(), declaration(e.getValue()), span(e.getKeySpan())))
                .toList();
        yield new Mapping(entries, span);
      }
      case SQL, REFERENCE, VALUE_NOT_SET ->
          throw Refusal.invalid("a setting takes a plain value, not an expression").at(span);
    };
  }

  public static Span span(SourceSpan span) {
    return new Span(
        (int) span.getStart().getByteOffset(),
        (int) span.getEnd().getByteOffset(),
        span.getStart().getLine());
  }
}
