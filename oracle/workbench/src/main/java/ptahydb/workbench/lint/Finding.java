package ptahydb.workbench.lint;

/** One line of a lint report. An error fails the command; a warning does not. */
public record Finding(String file, int line, String code, boolean error, String message) {
  @Override
  public String toString() {
    return file + ":" + line + ": " + code + " " + message;
  }
}
