package ptahydb.workbench.rules;

import static ptahydb.workbench.rules.Syntax.NOT_BLANK;

import com.google.protobuf.ByteString;
import ptahydb.wire.SQLStatement;
import ptahydb.wire.SQLToken;

/** AnalyzeSQL and ScanSQL, whose offsets count UTF-8 bytes. */
final class SqlTextRules {
  private SqlTextRules() {}

  static void analysis(Target target, Field reply) {
    reply
        .present("complete")
        .at("files")
        .answers(target.message().each("sources"), SqlTextRules::statements);
  }

  static void scan(Target target, Field reply) {
    ByteString text = ByteString.copyFromUtf8(target.message().text("text"));
    int start = 0;
    for (Field token : reply.specified("tokens.kind").each("tokens")) {
      if (!token.at("kind").holds(SQLToken.Kind.STRING, SQLToken.Kind.IDENTIFIER)) {
        token.absent("outside a string or an identifier", "value");
      }
      int end = offset(token, "end", start + 1, text);
      token.at("end").must(text.substring(start, end).isValidUtf8(), "must not split a character");
      start = end;
    }
    reply.at("tokens").must(start == text.size(), "must reach the end of the text");
  }

  private static void statements(Field file, Field source) {
    ByteString text = ByteString.copyFromUtf8(source.text());
    int covered = 0;
    long line = 1;
    for (Field statement : file.each("statements")) {
      int start = offset(statement, "start", covered, text);
      int end = offset(statement, "end", start + 1, text);
      String gap = text.substring(covered, start).toStringUtf8();
      String body = text.substring(start, end).toStringUtf8();
      line += newlines(gap);
      statement
          .must(!NOT_BLANK.accepts(gap), "must have only white space before it")
          .must(NOT_BLANK.accepts(body), "must span more than white space")
          .present("words")
          .all(NOT_BLANK, "canonical")
          .specified("safety");
      statement.at("line").is((int) line);
      statement.at("source_words").answers(statement.each("words"), (_, _) -> {});
      if (statement.at("safety").holds(SQLStatement.Safety.COMMON_DDL)) {
        statement.absent("on common DDL", "reason");
      } else {
        statement.all(NOT_BLANK, "reason");
      }
      line += newlines(body);
      covered = end;
    }
    file.must(
        !NOT_BLANK.accepts(text.substring(covered).toStringUtf8()),
        "must leave only white space after its last statement");
  }

  static int offset(Field holder, String name, int least, ByteString text) {
    return (int) holder.between(least, text.size(), name).number(name);
  }

  private static long newlines(String text) {
    return text.chars().filter(c -> c == '\n').count();
  }
}
