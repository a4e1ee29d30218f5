package ptahydb.engine.statement;

import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Token;

/** What an item of a table's definition is. */
public enum TableElement {
  KEY,
  INDEX,
  FAMILY,
  CHANGEFEED,
  /** A constraint of other databases' SQL, which YDB has none of. */
  CONSTRAINT,
  COLUMN;

  /** YQL reserves none of these keywords: what follows one tells it from a column's name. */
  public static TableElement at(Cursor in) {
    Token third = in.peek(2);
    if (in.sees("PRIMARY", "KEY")) {
      return KEY;
    }
    if (in.sees("INDEX") && third.isAny("GLOBAL", "LOCAL", "ON")) {
      return INDEX;
    }
    if (in.sees("FAMILY") && third.is("(") && in.peek(3).kind() != Token.Kind.NUMBER) {
      return FAMILY;
    }
    if (in.sees("CHANGEFEED") && third.is("WITH")) {
      return CHANGEFEED;
    }
    return in.sees("FOREIGN", "KEY")
            || in.sees("UNIQUE", "(")
            || in.sees("CHECK", "(")
            || (in.sees("CONSTRAINT") && in.peek(3).isAny("KEY", "("))
        ? CONSTRAINT
        : COLUMN;
  }
}
