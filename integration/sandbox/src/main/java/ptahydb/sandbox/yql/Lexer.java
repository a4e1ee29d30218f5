package ptahydb.sandbox.yql;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.value.Bytes;
import ptahydb.sandbox.yql.Token.Sort;
import tech.ydb.proto.YdbIssueMessage.IssueMessage.Position;

/** Splits YQL into tokens. */
final class Lexer {
  private static final Pattern BLANK = Pattern.compile("\\s+|--[^\\r\\n]*|/\\*(?s:.*?)\\*/");
  private static final Pattern WORD = Pattern.compile("\\$?[A-Za-z_]\\w*");
  private static final Pattern NUMBER =
      Pattern.compile("0[xX]\\p{XDigit}+|\\d+(\\.\\d*)?([eE][+-]?\\d+)?");
  private static final Pattern SUFFIX = Pattern.compile("[A-Za-z]*");
  private static final Pattern SYMBOL =
      Pattern.compile("<=|>=|<>|!=|==|\\|\\||\\?\\?|/(?!\\*)|[-+*%=<>(),;.:?\\[\\]{}|]");
  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(x\\p{XDigit}{2}|u\\p{XDigit}{4}|U\\p{XDigit}{8}|[0-3][0-7]{2}|(?s:.))");

  private final String text;
  private int offset;
  private int row = 1;
  private int rowStart;

  private Lexer(String text) {
    this.text = text;
  }

  static List<Token> tokens(String text) {
    if (text.startsWith("--!") && !text.startsWith("--!syntax_v1")) {
      throw Failure.unsupported("translation settings other than --!syntax_v1");
    }
    var lexer = new Lexer(text);
    List<Token> tokens = new ArrayList<>();
    do {
      tokens.add(lexer.next());
    } while (tokens.getLast().sort() != Sort.END);
    return tokens;
  }

  private Token next() {
    while (!take(BLANK).isEmpty()) {}
    Position at = Position.newBuilder().setRow(row).setColumn(offset - rowStart + 1).build();
    try {
      int start = offset;
      Token token = offset == text.length() ? new Token(Sort.END, "<EOF>", "", at) : token(at);
      return new Token(
          token.sort(), token.text(), token.suffix(), at, text.substring(start, offset));
    } catch (Failure failure) {
      throw failure.at(at);
    }
  }

  private Token token(Position at) {
    char first = text.charAt(offset);
    if (first == '`') {
      return new Token(Sort.QUOTED_NAME, Bytes.toText(quoted(first)), "", at);
    }
    if (first == '\'' || first == '"') {
      return new Token(Sort.STRING, quoted(first), suffix(), at);
    }
    if (text.startsWith("@@", offset)) {
      return new Token(Sort.STRING, multiline(), suffix(), at);
    }
    if (first >= '0' && first <= '9') {
      return new Token(Sort.NUMBER, take(NUMBER), suffix(), at);
    }
    String word = take(WORD);
    if (!word.isEmpty()) {
      return new Token(first == '$' ? Sort.VARIABLE : Sort.WORD, word, "", at);
    }
    String symbol = take(SYMBOL);
    Failure.refuseIf(symbol.isEmpty(), GENERIC_ERROR, "Unexpected character '" + first + "'");
    return new Token(Sort.SYMBOL, symbol, "", at);
  }

  private String suffix() {
    return take(SUFFIX).toLowerCase(Locale.ROOT);
  }

  private String quoted(char quote) {
    int end = offset + 1;
    while (end < text.length() && text.charAt(end) != quote) {
      end += text.charAt(end) == '\\' ? 2 : 1;
    }
    Failure.refuseIf(end >= text.length(), GENERIC_ERROR, "Unterminated " + quote);
    String body = Bytes.ofText(text.substring(offset + 1, end));
    advance(end + 1);
    return ESCAPE.matcher(body).replaceAll(m -> Matcher.quoteReplacement(unescaped(m.group(1))));
  }

  private static String unescaped(String escape) {
    char kind = escape.charAt(0);
    if (escape.length() == 1) {
      Failure.refuseIf("xuU".contains(escape), GENERIC_ERROR, "Invalid escape \\" + escape);
      int known = "abfnrtv0".indexOf(kind);
      return known < 0 ? escape : String.valueOf("\007\b\f\n\r\t\013\0".charAt(known));
    }
    if (Character.isDigit(kind)) {
      return Character.toString(Integer.parseInt(escape, 8));
    }
    int code = Integer.parseUnsignedInt(escape.substring(1), 16);
    Failure.refuseIf(
        !Character.isValidCodePoint(code), GENERIC_ERROR, "Invalid escape \\" + escape);
    return kind == 'x' ? Character.toString(code) : Bytes.ofText(Character.toString(code));
  }

  private String multiline() {
    int end = text.indexOf("@@", offset + 2);
    while (end >= 0 && text.startsWith("@@@@", end)) {
      end = text.indexOf("@@", end + 4);
    }
    Failure.refuseIf(end < 0, GENERIC_ERROR, "Unterminated @@");
    String body = text.substring(offset + 2, end).replace("@@@@", "@@");
    advance(end + 2);
    return Bytes.ofText(body);
  }

  private String take(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(offset, text.length());
    if (!matcher.lookingAt()) {
      return "";
    }
    advance(matcher.end());
    return matcher.group();
  }

  private void advance(int end) {
    for (; offset < end; offset++) {
      if (text.charAt(offset) == '\n') {
        row++;
        rowStart = offset + 1;
      }
    }
  }
}
