package ptahydb.engine.lint;

import java.util.List;
import ptahydb.engine.analysis.Safety;
import ptahydb.engine.lint.rule.Need;
import ptahydb.engine.statement.ObjectKind;
import ptahydb.kernel.Reason;

/** Something a statement does that one of Ptah's own rules needs to know. */
public sealed interface Fact {
  /** A drop of an object whose state a new one of its name would not have. */
  record StatefulDrop(ObjectKind kind, String object) implements Fact {}

  record UniqueIndex(String table, String index, List<String> columns) implements Fact {}

  record RebuildDrop() implements Fact {}

  record RebuildRename() implements Fact {}

  /** Its impact is BEHAVIORAL or DESTRUCTIVE. */
  record SafetyEffect(Safety.Impact impact, Reason reason) implements Fact {}

  /** What the statement is, with the words that name it in a message. */
  record Kind(Group group, String words, String object) implements Fact {}

  record MissingKey(String table) implements Fact {}

  record Requires(Need need) implements Fact {}

  /** The contract's classes of statements. */
  enum Group {
    CREATE_TABLE,
    ALTER_TABLE,
    SCHEMA,
    OTHER
  }
}
