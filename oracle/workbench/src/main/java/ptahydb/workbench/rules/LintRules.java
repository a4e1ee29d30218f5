package ptahydb.workbench.rules;

import static ptahydb.wire.LintFact.LINT_FACT_MISSING_PRIMARY_KEY;
import static ptahydb.wire.LintFact.LINT_FACT_REBUILD_DROP;
import static ptahydb.wire.LintFact.LINT_FACT_REBUILD_RENAME;
import static ptahydb.wire.LintFact.LINT_FACT_REQUIRED_CAPABILITY;
import static ptahydb.wire.LintFact.LINT_FACT_SAFETY_EFFECT;
import static ptahydb.wire.LintFact.LINT_FACT_STATEMENT_KIND;
import static ptahydb.wire.LintStatementClass.LINT_STATEMENT_CLASS_CREATE_TABLE;
import static ptahydb.workbench.rules.Syntax.LINE;
import static ptahydb.workbench.rules.Syntax.NOT_BLANK;

import com.google.protobuf.ByteString;
import java.util.List;
import java.util.Set;
import ptahydb.wire.LintFact;
import ptahydb.wire.LintRule;

/** SplitLintStatements, AnnotateLintStatements and CheckLintMigrations. */
final class LintRules {
  private static final String STATEMENT_FACTS = "lint.statement-facts";
  private static final int WHOLE_FILE = -1;

  private LintRules() {}

  static void splitRequest(Target target, Field request) {
    request.each("sources").forEach(source -> source.present("name"));
  }

  static void splitReply(Target target, Field reply) {
    Set<Object> judged = facts(target, reply, "judged");
    reply
        .at("judged")
        .must(
            lists(judged, LINT_FACT_REBUILD_DROP) == lists(judged, LINT_FACT_REBUILD_RENAME),
            "must list both rebuild facts or neither");
    reply
        .at("files")
        .answers(
            target.message().each("sources"), (file, source) -> statements(file, source, judged));
  }

  static void annotateRequest(Target target, Field request) {
    splitRequest(target, request);
    facts(target, request.present("facts"), "facts");
    request.at("files").answers(request.each("sources"), (_, _) -> {});
  }

  static void annotateReply(Target target, Field reply) {
    Set<Object> asked = facts(target, target.message(), "facts");
    reply
        .at("files")
        .answers(
            target.message().each("files"),
            (file, sent) ->
                file.at("statements")
                    .answers(sent.each("statements"), (answer, _) -> annotation(answer, asked)));
  }

  static void checkRequest(Target target, Field request) {
    List<String> declared =
        target.engine().getLintRulesList().stream().map(LintRule::getCode).toList();
    request.names("codes");
    request.each("codes").forEach(code -> code.among(declared, "a rule of the engine"));
    target.needsOffer("lint.transaction-owner", request, "transaction_owner");
    request.specified("transaction_owner").each("files").forEach(file -> file.present("name"));
  }

  static void checkReply(Target target, Field reply) {
    Set<String> enabled = target.message().names("codes");
    List<List<Field>> statements =
        target.message().each("files").stream().map(file -> file.each("statements")).toList();
    List<Field> files = target.message().each("files");
    for (Field finding : reply.present("complete").each("findings")) {
      finding.present("message").at("code").among(enabled, "an enabled code");
      finding.pick("file", files);
      if (finding.at("statement").holds(WHOLE_FILE)) {
        finding.absent("on a whole file", "subjects");
      } else {
        finding.pick("statement", statements.get((int) finding.number("file")));
      }
      finding.each("subjects").forEach(subject -> subject.specified("kind").present("name"));
    }
  }

  private static Set<Object> facts(Target target, Field message, String list) {
    List<Field> facts = message.specified(list).each(list);
    for (Field fact : facts) {
      fact.must(
          target.offers(STATEMENT_FACTS)
              || !fact.holds(
                  LINT_FACT_STATEMENT_KIND,
                  LINT_FACT_MISSING_PRIMARY_KEY,
                  LINT_FACT_REQUIRED_CAPABILITY),
          "needs " + STATEMENT_FACTS);
    }
    return Field.distinct(facts, Field::value).keySet();
  }

  private static boolean lists(Set<Object> facts, LintFact fact) {
    return facts.contains(fact.getValueDescriptor());
  }

  private static void statements(Field file, Field source, Set<Object> judged) {
    ByteString text = ByteString.copyFromUtf8(source.text("sql"));
    int end = 0;
    for (Field statement : file.each("statements")) {
      int start = SqlTextRules.offset(statement, "start", end, text);
      end = SqlTextRules.offset(statement, "end", start, text);
      statement
          .present("line")
          .at("sql")
          .must(
              text.substring(start, end).equals(ByteString.copyFromUtf8(statement.text("sql"))),
              "must be the source's bytes");
      effects(statement, judged);
    }
  }

  private static void annotation(Field annotation, Set<Object> asked) {
    if (annotation.has("declined")) {
      annotation.absent("on a declined statement", "effects");
    } else {
      effects(annotation, asked);
    }
  }

  private static void effects(Field statement, Set<Object> facts) {
    for (Field effect : statement.each("effects")) {
      effect.at("fact").among(facts, "a fact of the call");
      fields(effect);
    }
    List<Field> kinds = ofFact(statement, LINT_FACT_STATEMENT_KIND);
    statement
        .at("effects")
        .must(
            kinds.size() == 1 || !lists(facts, LINT_FACT_STATEMENT_KIND),
            "must hold exactly one statement kind")
        .must(
            ofFact(statement, LINT_FACT_SAFETY_EFFECT).size() <= 1,
            "must hold at most one safety effect");
    for (Field missing : ofFact(statement, LINT_FACT_MISSING_PRIMARY_KEY)) {
      missing
          .all(NOT_BLANK, "table")
          .must(
              kinds.stream()
                  .allMatch(
                      kind -> kind.at("statement_class").holds(LINT_STATEMENT_CLASS_CREATE_TABLE)),
              "needs a statement that creates a table");
    }
  }

  private static void fields(Field effect) {
    Field fact = effect.at("fact");
    if (fact.holds(LINT_FACT_SAFETY_EFFECT)) {
      effect.specified("impact").all(NOT_BLANK, "reason");
    } else {
      effect.absent("outside a safety effect", "impact", "reason");
    }
    if (fact.holds(LINT_FACT_STATEMENT_KIND)) {
      effect.specified("statement_class").all(Syntax.SHORT_LINE, "kind");
    } else {
      effect.absent("outside a statement kind", "statement_class");
    }
    if (fact.holds(LINT_FACT_REQUIRED_CAPABILITY)) {
      effect.all(LINE, "capability");
    } else {
      effect.absent("outside a required capability", "capability");
    }
  }

  private static List<Field> ofFact(Field statement, LintFact fact) {
    return statement.each("effects").stream()
        .filter(effect -> effect.at("fact").holds(fact))
        .toList();
  }
}
