package ptahydb.kernel.yql;

import ptahydb.kernel.yql.Token.Kind;

/**
 * Cuts a text into tokens by the rules of YQL's default lexer. The tokens cover the text with no
 * gap and nothing is refused: a token says what is wrong with it.
 */
public final class Lexer {
  private static final int END_OF_TEXT = Integer.MIN_VALUE;

  /** By byte. Words are most of a text, and a lookup is cheaper than a call. */
  private static final boolean[] WORD_PARTS = new boolean[256];

  static {
    for (int c = 0; c < WORD_PARTS.length; c++) {
      WORD_PARTS[c] = isWordPart(c);
    }
  }

  private final YqlText source;
  private final byte[] text;
  private boolean atHead;
  private boolean closed;
  private int at;

  /** Reads a whole text, at whose head the server reads {@code --!} settings. */
  public Lexer(YqlText source) {
    this(source, true);
  }

  /** Reads a text that is a range inside another one when {@code head} is false. */
  public Lexer(YqlText source, boolean head) {
    this.source = source;
    this.text = source.bytes;
    this.atHead = head;
  }

  /** The next token; {@link Kind#END} from the end of the text on. */
  public Token next() {
    int start = at;
    closed = true;
    Kind kind = scan();
    atHead &= kind == Kind.SPACE || kind == Kind.SETTING;
    return new Token(source, kind, start, at, closed);
  }

  /** Like {@link #next}, without making a token of plain white space. */
  Token nextAfterSpace() {
    at = source.skipSpace(at);
    return next();
  }

  /** The next token that is neither white space nor a comment. */
  public Token nextSignificant() {
    Token token = nextAfterSpace();
    while (!token.significant()) {
      token = nextAfterSpace();
    }
    return token;
  }

  private Kind scan() {
    int first = peek(0);
    return switch (first) {
      case END_OF_TEXT -> Kind.END;
      case ' ', '\t', '\n', '\r', '\f' -> {
        at = source.skipSpace(at);
        yield Kind.SPACE;
      }
      case ';' -> take(1, Kind.SEMICOLON);
      case '`' -> quotedName();
      case '\'', '"' -> {
        skipQuoted();
        yield stringSuffix();
      }
      case '@' -> peek(1) == '@' ? multilineString() : take(1, Kind.SYMBOL);
      case '-' -> peek(1) == '-' ? lineComment() : take(1, Kind.SYMBOL);
      case '/' -> peek(1) == '*' ? blockComment() : take(1, Kind.SYMBOL);
      case '$' -> isWordPart(peek(1)) ? word(Kind.PARAMETER) : take(1, Kind.SYMBOL);
      default -> {
        if (isDigit(first)) {
          yield number();
        }
        if (isWordPart(first)) {
          yield word(Kind.WORD);
        }
        yield first > ' ' && first <= '~' ? take(1, Kind.SYMBOL) : stray();
      }
    };
  }

  private Kind word(Kind kind) {
    int end = at + 1;
    while (end < text.length && WORD_PARTS[text[end] & 0xff]) {
      end++;
    }
    at = end;
    return kind;
  }

  /** Letters against a number, be they a radix, an exponent or a suffix, belong to it. */
  private Kind number() {
    skipDigits();
    if (peek(0) == '.') {
      at++;
      skipDigits();
    }
    if (lower(peek(0)) == 'e' && (peek(1) == '+' || peek(1) == '-') && isDigit(peek(2))) {
      at += 2;
    }
    return isWordPart(peek(0)) ? word(Kind.NUMBER) : Kind.NUMBER;
  }

  private void skipDigits() {
    while (isDigit(peek(0))) {
      at++;
    }
  }

  private Kind quotedName() {
    do {
      skipQuoted();
    } while (peek(0) == '`');
    return Kind.QUOTED_NAME;
  }

  private void skipQuoted() {
    byte quote = text[at++];
    while (at < text.length) {
      byte b = text[at++];
      if (b == quote) {
        return;
      }
      at += b == '\\' ? 1 : 0;
    }
    runOut();
  }

  /** Segments written against each other are one string, which may end in one more at sign. */
  private Kind multilineString() {
    do {
      at += 2;
      skipPast('@', '@');
    } while (peek(0) == '@' && peek(1) == '@');
    at += peek(0) == '@' ? 1 : 0;
    return stringSuffix();
  }

  private Kind stringSuffix() {
    int length =
        switch (lower(peek(0))) {
          case 's', 'u', 'y', 'j' -> 1;
          case 'p' -> "tbv".indexOf(lower(peek(1))) < 0 ? 1 : 2;
          default -> 0;
        };
    return take(length, Kind.STRING);
  }

  private Kind lineComment() {
    Kind kind = atHead && peek(2) == '!' ? Kind.SETTING : Kind.COMMENT;
    while (at < text.length && text[at] != '\n' && text[at] != '\r') {
      at++;
    }
    return kind;
  }

  private Kind blockComment() {
    at += 2;
    skipPast('*', '/');
    return Kind.COMMENT;
  }

  private void skipPast(char first, char second) {
    for (; at + 1 < text.length; at++) {
      if (text[at] == first && text[at + 1] == second) {
        at += 2;
        return;
      }
    }
    runOut();
  }

  /** Takes whole characters: every byte of a multibyte one is negative. */
  private Kind stray() {
    if (at == 0 && peek(0) == (byte) 0xef && peek(1) == (byte) 0xbb && peek(2) == (byte) 0xbf) {
      return take(3, Kind.SPACE);
    }
    do {
      at++;
    } while (at < text.length && text[at] < 0);
    return Kind.STRAY;
  }

  private void runOut() {
    at = text.length;
    closed = false;
  }

  private Kind take(int length, Kind kind) {
    at += length;
    return kind;
  }

  private int peek(int ahead) {
    return at + ahead < text.length ? text[at + ahead] : END_OF_TEXT;
  }

  private static int lower(int c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isWordPart(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || isDigit(c);
  }
}
