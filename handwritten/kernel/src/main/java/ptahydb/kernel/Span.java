package ptahydb.kernel;

/** A range of a source, in bytes, with the line it starts on. Line 0 means no known place. */
public record Span(int start, int end, int line) {
  public static final Span NOWHERE = new Span(0, 0, 0);

  public boolean isKnown() {
    return line > 0;
  }
}
