package ptahydb.sandbox.yql;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;

import ptahydb.sandbox.core.Failure;
import tech.ydb.proto.YdbIssueMessage.IssueMessage.Position;

/** A token. The text of a quoted one is unescaped, and that of a string holds a char a byte. */
record Token(Token.Sort sort, String text, String suffix, Position at, String source) {

  Token(Token.Sort sort, String text, String suffix, Position at) {
    this(sort, text, suffix, at, text);
  }

  enum Sort {
    WORD,
    QUOTED_NAME,
    VARIABLE,
    NUMBER,
    STRING,
    SYMBOL,
    END
  }

  /** Tells whether this is the keyword, in any case, or the symbol. */
  boolean is(String expected) {
    return (sort == Sort.WORD || sort == Sort.SYMBOL) && text.equalsIgnoreCase(expected);
  }

  Failure error(String message) {
    return new Failure(GENERIC_ERROR, message).at(at);
  }
}
