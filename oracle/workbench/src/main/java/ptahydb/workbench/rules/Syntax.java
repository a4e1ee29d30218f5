package ptahydb.workbench.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Comparator;
import java.util.regex.Pattern;

/** The shapes of text that the contract asks for. White space is Unicode's, as in Go. */
enum Syntax {
  NOT_BLANK("\\s*+.+", "must not be blank"),
  TRIMMED("(?!\\s)[^\\x00]++(?<!\\s)", "must be trimmed text without NUL"),
  TEXT("[^\\x00]+", "must be text without NUL"),
  LONG_TEXT("[^\\x00]+", 4096, "must be text of at most 4096 bytes without NUL"),
  IDENTITY("[^\\x00]+", 255, "must be text of at most 255 bytes without NUL"),
  DEV_TEXT("[^\\p{Cc}]+", 1024, "must be text of at most 1024 bytes without a control character"),
  ERROR_CODE("[^\\s\\p{Cc}]+", 64, "must be one word of at most 64 bytes"),
  DIGITS("-?[0-9]+", "must be digits"),
  LINE(Syntax.ONE_LINE, "must be one trimmed line"),
  SHORT_LINE(Syntax.ONE_LINE, 512, "must be one trimmed line of at most 512 bytes"),
  HELP_LINE(Syntax.ONE_LINE, 256, "must be one trimmed line of at most 256 bytes"),
  WORD("[^\\s\\p{Cc}]+", "must be one word"),
  NAME("[a-z][a-z0-9_+-]*", "must be a lower-case name"),
  TOKEN("[a-z][a-z0-9_]*", 256, "must be a lower-case token"),
  DIGEST("[0-9a-f]{64}", "must be a SHA-256 digest in lower case"),
  SEPARATOR("[\\p{M}\\p{P}\\p{S}]", "must be one sign that is no letter, digit or space"),
  GO_NAME("[^=,\" \\t\\r\\n]+", "must be a name that a Go annotation can spell"),
  HCL_NAME("[A-Za-z_][A-Za-z0-9_-]*", "must be an HCL identifier"),
  INDEX_TYPE("[^\\sA-Z]+( [^\\sA-Z]+)*", "must be lower-case words with single spaces"),
  GRANT_TYPE("[A-Z]+( [A-Z]+)*", "must be upper-case words"),
  LINT_CODE("[A-Z][A-Z0-9]*", "must be an upper-case code"),
  VARIABLE("[A-Za-z_][A-Za-z0-9_]*", "must be the name of an environment variable"),
  NUMBER("-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][+-]?[0-9]+)?", "must be a JSON number");

  /** Go orders strings by their UTF-8 bytes, which is by code point and not by Java's chars. */
  static final Comparator<String> BYTE_ORDER =
      Comparator.comparing(text -> text.getBytes(UTF_8), Arrays::compareUnsigned);

  private static final String ONE_LINE = "(?!\\s)[^\\p{Cc}\\p{Zl}\\p{Zp}]++(?<!\\s)";

  private final Pattern pattern;
  private final int maxBytes;
  private final String rule;

  Syntax(String regex, String rule) {
    this(regex, Integer.MAX_VALUE, rule);
  }

  Syntax(String regex, int maxBytes, String rule) {
    this.pattern = Pattern.compile(regex, Pattern.DOTALL | Pattern.UNICODE_CHARACTER_CLASS);
    this.maxBytes = maxBytes;
    this.rule = rule;
  }

  boolean accepts(String text) {
    return pattern.matcher(text).matches()
        && (maxBytes == Integer.MAX_VALUE || text.getBytes(UTF_8).length <= maxBytes);
  }

  String rule() {
    return rule;
  }
}
