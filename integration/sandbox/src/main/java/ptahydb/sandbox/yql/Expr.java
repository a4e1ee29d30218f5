package ptahydb.sandbox.yql;

import java.util.List;
import ptahydb.sandbox.value.YqlType;
import tech.ydb.proto.YdbIssueMessage.IssueMessage.Position;

/** An expression. */
public sealed interface Expr {
  Position at();

  /** A literal of any type. */
  record Literal(Position at, YqlType type, Object value) implements Expr {}

  /** A column, with the alias of its source or an empty one; in a setting, a bare word. */
  record Name(Position at, String source, String name) implements Expr {}

  /** A parameter or a named expression, dollar sign included. */
  record Variable(Position at, String name) implements Expr {}

  /** A function or an operator, named in upper case. */
  record Call(Position at, String function, List<Expr> arguments) implements Expr {}

  /** A CAST. */
  record Cast(Position at, Expr operand, YqlType target) implements Expr {}

  /** Several expressions in parentheses. */
  record Tuple(Position at, List<Expr> items) implements Expr {}

  /** A SELECT used as a value. */
  record Subquery(Position at, Select select) implements Expr {}
}
