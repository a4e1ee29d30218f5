package ptahydb.codegen;

/** A fault in a spec file, worded as {@code file:line: problem. Fix.} */
final class SpecError extends RuntimeException {
  SpecError(String file, int line, String problem, String fix) {
    super("%s:%d: %s. %s".formatted(file, line, problem, fix), null, false, false);
  }
}
