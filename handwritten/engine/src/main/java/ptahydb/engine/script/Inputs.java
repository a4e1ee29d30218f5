package ptahydb.engine.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import ptahydb.engine.statement.Head;
import ptahydb.engine.statement.ObjectKind;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.yql.Splitter;
import ptahydb.kernel.yql.Statement;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.Yql;
import ptahydb.kernel.yql.YqlFault;
import ptahydb.kernel.yql.YqlText;

/**
 * The values of {@code $PTAH_SECRET_...} references, for one batch. YDB takes a secret's value or a
 * password only in the text, so each is written in as a literal just before its statement is sent.
 */
public final class Inputs {

  public static final Inputs NONE = new Inputs(Map.of());

  /** No other variable of the machine that runs a migration can be copied into the database. */
  public static final String PREFIX = "PTAH_SECRET_";

  private static final Pattern NAME = Pattern.compile(PREFIX + "\\w+");

  /** A password that is really YDB's JSON form of a hash. */
  private static final Pattern HASH =
      Pattern.compile(
          "(?s)(?=.*\"hash\"\\s*:)(?=.*\"salt\"\\s*:)(?=.*\"type\"\\s*:)\\s*\\{.*}\\s*");

  /** A reference, and the token before it. */
  private record Use(Token lead, Token reference) {
    String name() {
      return reference.text().substring(1);
    }
  }

  private final Map<String, byte[]> values;

  public Inputs(Map<String, byte[]> values) {
    this.values = Map.copyOf(values);
  }

  public static boolean isHash(String password) {
    return HASH.matcher(password).matches();
  }

  public static boolean isName(String variable) {
    return NAME.matcher(variable).matches();
  }

  /** The variables a query reads. Refuses a reference anywhere but as a whole value or password. */
  public static List<String> namedIn(String yql) {
    return uses(YqlText.of(yql), yql).stream().map(Use::name).toList();
  }

  public void require(List<String> names) {
    names.forEach(this::value);
  }

  /** The query as YDB is to get it, with its lines where they were. */
  public String bind(String yql) {
    var text = YqlText.of(yql);
    var bound = new StringBuilder();
    int at = 0;
    for (Use use : uses(text, yql)) {
      byte[] value = value(use.name());
      boolean hash = use.lead().is("PASSWORD") && isHash(new String(value, UTF_8));
      bound
          .append(text.slice(at, use.lead().start()))
          .append(hash ? "HASH" : use.lead().text())
          .append(text.slice(use.lead().end(), use.reference().start()))
          .append(Yql.bytes(value));
      at = use.reference().end();
    }
    return at == 0 ? yql : bound.append(text.slice(at, yql.getBytes(UTF_8).length)).toString();
  }

  private byte[] value(String name) {
    return Optional.ofNullable(values.get(name))
        .orElseThrow(() -> Refusal.precondition("no value was given for %s", Reason.term(name)));
  }

  private static List<Use> uses(YqlText text, String yql) {
    if (!yql.contains("$" + PREFIX)) {
      return List.of();
    }
    List<Use> uses = new ArrayList<>();
    try {
      for (Statement statement : new Splitter(text).stream().toList()) {
        List<Token> tokens = statement.tokens();
        for (int i = 0; i < tokens.size(); i++) {
          Token token = tokens.get(i);
          if (token.kind() == Token.Kind.PARAMETER && token.text().startsWith("$" + PREFIX)) {
            if (!isName(token.text().substring(1)) || !takesInput(statement, i)) {
              throw YqlFault.invalid(
                  token,
                  "an input may stand only as the whole value in CREATE or ALTER SECRET, or as the"
                      + " password in CREATE or ALTER USER");
            }
            uses.add(new Use(tokens.get(i - 1), token));
          }
        }
      }
    } catch (YqlFault fault) {
      throw fault.refusal();
    }
    return uses;
  }

  private static boolean takesInput(Statement statement, int at) {
    List<Token> tokens = statement.tokens();
    Head head = Head.of(statement);
    if (at < 3) {
      return false;
    }
    Token next = at + 1 < tokens.size() ? tokens.get(at + 1) : statement.terminator();
    if (head.defines(ObjectKind.SECRET)) {
      return tokens.get(at - 2).is("VALUE") && tokens.get(at - 1).is("=") && next.isAny(",", ")");
    }
    return head.defines(ObjectKind.USER)
        && tokens.get(at - 1).isAny("PASSWORD", "HASH")
        && (at + 1 == tokens.size() || next.kind() == Token.Kind.WORD);
  }
}
