package ptahydb.engine.script;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import ptahydb.engine.source.yql.Paths;
import ptahydb.generated.ReadOnlyWords;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Splitter;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlFault;
import ptahydb.kernel.yql.YqlText;

/**
 * The half of the read-only proof that a text can give: it is one SELECT, calls nothing that leaves
 * the database, and names all that it reads. What cannot be told from the tokens is refused. No
 * refusal quotes the text.
 */
public final class ReadOnlyQuery {
  /** Words such as BATCH and EXPORT can only start a statement, so inside one they are names. */
  private static final Pattern NOT_A_READ =
      Pattern.compile(
          "INSERT|UPSERT|REPLACE|UPDATE|DELETE|INTO|DISCARD|CREATE|ALTER|DROP|TRUNCATE"
              + "|DEFINE|DO|EVALUATE|PROCESS|REDUCE|COMBINE|PRAGMA|DECLARE");

  private static final Set<String> HARMLESS = Set.copyOf(ReadOnlyWords.BEFORE_A_BRACKET);

  /** The lexer takes all letters against a number for its suffix; the server may see FROM there. */
  private static final Pattern PLAIN_NUMBER =
      Pattern.compile("(0X[0-9A-F]+|0[OB]\\d+|\\d+(\\.\\d*)?(E[+-]?\\d+)?)(U?[LSTIBN]?|F)");

  private final Cursor in;
  private final String prefix;
  private final Set<String> sources = new LinkedHashSet<>();

  /** By depth of brackets, whether a comma there brings another source. */
  private final BitSet amongSources = new BitSet();

  private int depth;

  private ReadOnlyQuery(Cursor in, String prefix) {
    this.in = in;
    this.prefix = prefix;
  }

  /** The paths that an operator's query reads, as written. */
  public static Set<String> sources(String yql) {
    return prove(yql, false);
  }

  /** The same for a view's query, which YDB stores with the prefix it was created under. */
  public static Set<String> sourcesOfView(String yql) {
    return prove(yql, true);
  }

  private static Set<String> prove(String yql, boolean prefixed) {
    try {
      var splitter = new Splitter(YqlText.of(yql));
      String prefix = "";
      Cursor in = next(splitter);
      while (prefixed && in.accept("PRAGMA", "TABLEPATHPREFIX")) {
        prefix = Paths.prefix(in);
        in = next(splitter);
      }
      if (!in.sees("SELECT") || splitter.next().isPresent()) {
        throw notOneSelect();
      }
      return new ReadOnlyQuery(in, prefix).walk();
    } catch (YqlFault fault) {
      throw fault.refusal();
    }
  }

  private static Cursor next(Splitter splitter) {
    return splitter.next().orElseThrow(ReadOnlyQuery::notOneSelect).cursor();
  }

  private static Refusal notOneSelect() {
    return Refusal.invalid("a read-only query must be exactly one SELECT");
  }

  private Set<String> walk() {
    while (!in.atEnd()) {
      // In these, FROM and SELECT are no clauses.
      if (in.accept("IS", "DISTINCT", "FROM")
          || in.accept("IS", "NOT", "DISTINCT", "FROM")
          || in.accept(".", "SELECT")
          || in.accept("AS", "SELECT")
          || skipsColumnAliases()) {
        continue;
      }
      if (endsSources()) {
        amongSources.clear(depth);
      }
      Token token = harmless(in.take());
      if (token.is("(") || token.is("[") || token.is("{")) {
        amongSources.clear(++depth);
      } else if (token.is(")") || token.is("]") || token.is("}")) {
        depth = Math.max(depth - 1, 0);
      } else if (token.is("FROM")
          || token.is("JOIN")
          || (token.is(",") && amongSources.get(depth))) {
        amongSources.set(depth);
        noteSource();
      }
    }
    return sources;
  }

  /** The alias in {@code AS v (a, b)} is no function. */
  private boolean skipsColumnAliases() {
    if (!in.sees("AS") || !in.peek(1).isName() || !in.peek(2).is("(")) {
      return false;
    }
    int last = 3;
    while (in.peek(last).isName() && in.peek(last + 1).is(",")) {
      last += 2;
    }
    boolean aliases =
        in.peek(last).isName()
            && in.peek(last + 1).is(")")
            && !HARMLESS.contains(in.peek(1).word());
    if (aliases) {
      in.take();
      in.take();
    }
    return aliases;
  }

  /** The clauses that hold commas, each by more than its keyword, which may also be an alias. */
  private boolean endsSources() {
    return in.sees("SELECT")
        || in.sees("GROUP", "BY")
        || in.sees("GROUP", "COMPACT", "BY")
        || in.sees("ORDER", "BY")
        || (in.sees("LIMIT") && in.peek(1).kind() == Token.Kind.NUMBER)
        || (in.sees("WINDOW") && in.peek(2).is("AS") && in.peek(3).is("("));
  }

  private void noteSource() {
    in.accept("ANY");
    int ahead = 0;
    while (in.peek(ahead).is("(")) {
      ahead++;
    }
    Token source = in.peek(ahead);
    if (ahead > 0 && (source.is("SELECT") || source.is("VALUES"))) {
      return;
    }
    if (ahead > 0 || !source.isName() || in.peek(1).isAny("(", ".", ":")) {
      throw YqlFault.unsupported(
          source,
          "a read-only query reads only from a subquery or a table or view named by its path");
    }
    // After an alias such as "from", the real keyword would pass for a table and hide its source.
    if (source.isAny("FROM", "JOIN")) {
      throw YqlFault.unsupported(source, "write a name that is FROM or JOIN in backticks");
    }
    harmless(source);
    sources.add(Paths.under(prefix, in.name()));
  }

  @CanIgnoreReturnValue
  private Token harmless(Token token) {
    if (token.is(":") && in.sees(":")) {
      throw YqlFault.unsupported(
          token, "a read-only query holds no double colon, since that brings a UDF");
    }
    // One may end the RETURN of a lambda.
    if (token.is(";") && !in.sees("}")) {
      throw YqlFault.unsupported(
          token, "a read-only query holds no inner semicolon that could bring a statement");
    }
    if (token.kind() == Token.Kind.WORD && NOT_A_READ.matcher(token.word()).matches()) {
      throw YqlFault.unsupported(
          token, "this keyword is no part of a read; if it is a name, write it in backticks");
    }
    if (token.kind() == Token.Kind.NUMBER && !PLAIN_NUMBER.matcher(token.word()).matches()) {
      throw YqlFault.unsupported(token, "put a space between this number and the word after it");
    }
    if (token.isName() && in.sees("(") && !isHarmless(token)) {
      throw YqlFault.unsupported(
          token,
          "a read-only query calls only the built-in functions known to run no code and to read no file or secret, and this function is not among them");
    }
    return token;
  }

  /** YQL finds a built-in function whatever its case and underscores. */
  private static boolean isHarmless(Token function) {
    return function
        .value()
        .map(name -> name.toUpperCase(Locale.ROOT).replace("_", ""))
        .filter(name -> HARMLESS.contains(name) || ColumnType.Kind.named(name).isPresent())
        .isPresent();
  }
}
