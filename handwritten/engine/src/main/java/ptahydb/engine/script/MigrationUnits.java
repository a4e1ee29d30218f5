package ptahydb.engine.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ptahydb.kernel.Reason.number;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import ptahydb.engine.script.Workload.Work;
import ptahydb.kernel.yql.Lexer;
import ptahydb.kernel.yql.Splitter;
import ptahydb.kernel.yql.Statement;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlFault;
import ptahydb.kernel.yql.YqlText;

/**
 * Cuts a migration into the queries YDB can run. Ptah hashes each unit's source into the history,
 * so the cuts and the sources must stay exactly those of the Go provider.
 */
public final class MigrationUnits {
  /**
   * One query.
   *
   * @param yql what is sent: the file's settings, its earlier definitions, then the statements
   * @param source the unit's own statements as written
   * @param transactional whether it changes only rows, and so commits with its checkpoint
   */
  public record Unit(String yql, String source, boolean transactional) {}

  private static final String DIRECTIVE = "-- atlas:delimiter";
  private static final Pattern DELIMITER_DIRECTIVE =
      Pattern.compile(DIRECTIVE + "\\s+\\S", Pattern.CASE_INSENSITIVE);

  /** Beside one of these, a comment can go without joining two tokens. */
  private static final String SEPARATORS = " \t\r\n\f(),;";

  private static final String BETWEEN_STATEMENTS = ";\n";
  private static final int FRAMING_BYTES = 16;

  private record Draft(List<String> statements, List<String> sources, boolean transactional) {}

  private final int byteLimit;
  private final Workload workload = new Workload();
  private final Consumer<Unit> sink;
  private final List<String> definitions = new ArrayList<>();

  /** The sources of the latest definitions, which no unit owns yet. */
  private final List<String> unowned = new ArrayList<>();

  /** The unit that may still take statements. */
  private @Nullable Draft last;

  private final String settings;
  private long carriedBytes;
  private long bytes;

  private MigrationUnits(String settings, int byteLimit, Consumer<Unit> sink) {
    this.sink = sink;
    this.settings = settings;
    this.byteLimit = byteLimit;
    carriedBytes = settings.length();
  }

  /**
   * The units of a body, in the order they run.
   *
   * @param byteLimit for all units together, which repeated definitions can make far larger than
   *     the body
   * @throws YqlFault with a reason that quotes nothing of the body
   */
  public static List<Unit> of(String body, int byteLimit) {
    List<Unit> units = new ArrayList<>();
    each(body, byteLimit, units::add);
    return units;
  }

  /** The same one at a time, so that a large body is not held twice. A fault may follow any. */
  public static void each(String body, int byteLimit, Consumer<Unit> sink) {
    var text = YqlText.of(body);
    if (mentionsDirective(body)) {
      refuseDirective(text);
    }
    var units = new MigrationUnits(settings(text), byteLimit, sink);
    new Splitter(text).stream().forEach(units::add);
    units.finish();
  }

  private static String settings(YqlText text) {
    var settings = new StringBuilder();
    var lexer = new Lexer(text);
    for (Token token = lexer.next(); !token.significant(); token = lexer.next()) {
      if (token.kind() == Token.Kind.SETTING) {
        settings.append(token.text().strip()).append('\n');
      }
    }
    return settings.toString();
  }

  /** Spares nearly every body a second pass of the lexer. */
  private static boolean mentionsDirective(String body) {
    for (int at = body.indexOf('-'); at >= 0; at = body.indexOf('-', at + 1)) {
      if (body.regionMatches(true, at, DIRECTIVE, 0, DIRECTIVE.length())) {
        return true;
      }
    }
    return false;
  }

  /** Also looks at the comments after the last statement, which the splitter passes over. */
  private static void refuseDirective(YqlText text) {
    var lexer = new Lexer(text);
    for (Token token = lexer.next(); token.kind() != Token.Kind.END; token = lexer.next()) {
      if (token.kind() == Token.Kind.COMMENT
          && DELIMITER_DIRECTIVE.matcher(token.text()).lookingAt()) {
        throw delimiter(token);
      }
    }
  }

  private static YqlFault delimiter(Token directive) {
    return YqlFault.unsupported(
        directive,
        "YQL has no client delimiter; remove it and end each statement with a semicolon");
  }

  private void add(Statement statement) {
    Set<Work> work = runnable(statement);
    String yql = withoutComments(statement);
    String source = source(statement);
    long size = size(yql);
    bytes += size + size(source);
    Draft dataRun = last != null && last.transactional ? last : null;
    boolean alone = work.contains(Work.SCHEME) || work.contains(Work.BATCH);
    if (statement.isDefinition() && dataRun == null) {
      unowned.add(source);
    } else {
      Draft unit = dataRun != null && !alone ? dataRun : open(!alone);
      unit.statements.add(yql);
      unit.sources.add(source);
    }
    if (statement.isDefinition()) {
      definitions.add(yql);
      carriedBytes += size;
    }
    if (bytes > byteLimit) {
      throw YqlFault.unsupported(
          statement.tokens().getFirst(),
          "the migration's queries, each with the definitions before it, pass %s bytes; split the file",
          number(byteLimit));
    }
  }

  private Set<Work> runnable(Statement statement) {
    Token first = statement.tokens().getFirst();
    var whole = new Token(first.source(), first.kind(), statement.start(), statement.end(), true);
    if (first.is("DELIMITER")) {
      throw delimiter(first);
    }
    Set<Work> work = workload.of(statement);
    if (work.contains(Work.TRANSACTION_CONTROL)) {
      throw YqlFault.unsupported(
          whole,
          "a migration cannot control a transaction: Ptah commits each unit with its record");
    }
    if (Workload.mixes(work)) {
      throw YqlFault.unsupported(
          whole,
          "YDB refuses a block or an action that both changes the schema and reads or writes a table; write the statements apart");
    }
    return work;
  }

  @CanIgnoreReturnValue
  private Draft open(boolean transactional) {
    var draft = new Draft(new ArrayList<>(definitions), new ArrayList<>(unowned), transactional);
    unowned.clear();
    handOver();
    last = draft;
    bytes += carriedBytes + FRAMING_BYTES;
    return draft;
  }

  private void finish() {
    if (last != null) {
      int count = definitions.size();
      last.statements.addAll(definitions.subList(count - unowned.size(), count));
      last.sources.addAll(unowned);
    } else if (!unowned.isEmpty()) {
      open(true);
    }
    handOver();
  }

  private void handOver() {
    if (last != null) {
      sink.accept(
          new Unit(
              settings + String.join(BETWEEN_STATEMENTS, last.statements),
              String.join("\n", last.sources),
              last.transactional));
    }
  }

  private static long size(String text) {
    return text.getBytes(UTF_8).length + (long) BETWEEN_STATEMENTS.length();
  }

  private static String withoutComments(Statement statement) {
    if (statement.comments().isEmpty()) {
      return statement.text();
    }
    YqlText text = statement.terminator().source();
    var yql = new StringBuilder();
    int from = statement.start();
    for (Token comment : statement.comments()) {
      if (comment.start() > statement.start() && comment.end() < statement.end()) {
        join(yql, text.slice(from, comment.start()));
        from = comment.end();
      }
    }
    join(yql, text.slice(from, statement.end()));
    return yql.toString();
  }

  private static void join(StringBuilder yql, String piece) {
    if (!yql.isEmpty()
        && !piece.isEmpty()
        && SEPARATORS.indexOf(yql.charAt(yql.length() - 1)) < 0
        && SEPARATORS.indexOf(piece.charAt(0)) < 0) {
      yql.append(' ');
    }
    yql.append(piece);
  }

  /**
   * Through the semicolon or, with none, through the last character that Unicode calls no space.
   */
  private static String source(Statement statement) {
    Token terminator = statement.terminator();
    String source = terminator.source().slice(statement.start(), terminator.end());
    int end = source.length();
    while (isSpace(source.charAt(end - 1))) {
      end--;
    }
    return source.substring(0, end);
  }

  private static boolean isSpace(char c) {
    return Character.isSpaceChar(c) || (c >= '\t' && c <= '\r') || c == 0x85;
  }
}
