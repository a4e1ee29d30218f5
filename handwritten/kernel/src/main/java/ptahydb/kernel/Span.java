package ptahydb.kernel;

/**
 * A range of a source, in bytes, with the line and the column it starts at. Line 0 means no known
 * place.
 */
public record Span(int start, int end, int line, int column) implements Mention {
  public static final Span NOWHERE = new Span(0, 0, 0, 0);

  public boolean isKnown() {
    return line > 0;
  }

  @Override
  public String mention() {
    return column > 0 ? line + ":" + column : Integer.toString(line);
  }
}
