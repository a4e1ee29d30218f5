package ptahydb.kernel.yql;

import java.util.Locale;
import java.util.Optional;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Reason;

/**
 * The bytes {@code start} up to {@code end} of a text.
 *
 * @param closed false for a string, a quoted name or a comment that the text ends inside
 */
public record Token(YqlText source, Kind kind, int start, int end, boolean closed)
    implements Mention {
  private static final int MENTIONED_CHARACTERS = 64;

  /** What a token is. */
  public enum Kind {
    /** White space, or the byte order mark at the start of a text. */
    SPACE,
    COMMENT,
    /** A {@code --!} line at the head of a text, which the server reads. */
    SETTING,
    /** A keyword or a bare name: YQL reserves few words, so only a reader can tell which. */
    WORD,
    QUOTED_NAME,
    /** {@code $name}. */
    PARAMETER,
    /** A number with its type suffix, without a sign. */
    NUMBER,
    /** A string of any quote style, with its type suffix. */
    STRING,
    SEMICOLON,
    /** One punctuation character: {@code ->} is two tokens. */
    SYMBOL,
    /** Characters that YQL takes only inside quotes and comments. */
    STRAY,
    /** The empty token at the end of a text. */
    END
  }

  /** Whether a statement reader sees this token. */
  public boolean significant() {
    return kind != Kind.SPACE && kind != Kind.COMMENT && kind != Kind.SETTING;
  }

  /** Whether this is the given symbol, or the given upper-case keyword in any case. */
  public boolean is(String keywordOrSymbol) {
    if (end - start != keywordOrSymbol.length()) {
      return false;
    }
    for (int i = start; i < end; i++) {
      int c = source.bytes[i];
      if ((c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c) != keywordOrSymbol.charAt(i - start)) {
        return false;
      }
    }
    return true;
  }

  public boolean isAny(String... keywordsOrSymbols) {
    for (String candidate : keywordsOrSymbols) {
      if (is(candidate)) {
        return true;
      }
    }
    return false;
  }

  /** Whether this is a string that the SQL of other databases would read as a name. */
  public boolean isDoubleQuoted() {
    return kind == Kind.STRING && source.bytes[start] == '"' && source.bytes[end - 1] == '"';
  }

  public boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  /** The token as written. */
  public String text() {
    return source.slice(start, end);
  }

  /** The token as rules compare it: in upper case unless it is quoted. */
  public String word() {
    return isQuoted() ? text() : text().toUpperCase(Locale.ROOT);
  }

  /** The bytes a string or a name stands for; nothing when YDB would refuse its quoting. */
  public Optional<byte[]> bytes() {
    return closed && isQuoted() ? Quoting.undo(source.bytes, start, quotedEnd()) : Optional.empty();
  }

  /** The text a quoted token stands for, when it is UTF-8, and any other token as written. */
  public Optional<String> value() {
    return isQuoted() ? bytes().flatMap(Utf8::decode) : Optional.of(text());
  }

  /** The type suffix of a string, in lower case: {@code u} for {@code 'x'U}. */
  public String suffix() {
    return source.slice(quotedEnd(), end).toLowerCase(Locale.ROOT);
  }

  /** The token for an error. A string or a number may be a secret, so it is only described. */
  @Override
  public String mention() {
    return switch (kind) {
      case STRING -> "a string";
      case NUMBER -> "a number";
      case SPACE, COMMENT, SETTING -> "a comment";
      case END -> "the end of the text";
      case WORD, QUOTED_NAME, PARAMETER, SEMICOLON, SYMBOL, STRAY -> {
        int[] shown = text().codePoints().limit(MENTIONED_CHARACTERS).toArray();
        yield Reason.name(new String(shown, 0, shown.length)).mention();
      }
    };
  }

  public boolean isQuoted() {
    return kind == Kind.STRING || kind == Kind.QUOTED_NAME;
  }

  private int quotedEnd() {
    int at = end;
    while (at > start && Character.isLetter(source.bytes[at - 1])) {
      at--;
    }
    return at;
  }
}
