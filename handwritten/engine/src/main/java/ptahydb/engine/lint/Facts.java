package ptahydb.engine.lint;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import ptahydb.engine.analysis.Safety;
import ptahydb.engine.lint.history.MigrationFile;
import ptahydb.engine.lint.history.Observer;
import ptahydb.engine.lint.history.Replay;
import ptahydb.engine.lint.history.Step;
import ptahydb.engine.lint.rule.Need;
import ptahydb.engine.statement.Action;
import ptahydb.engine.statement.Command;
import ptahydb.engine.statement.Head;
import ptahydb.engine.statement.ObjectKind;
import ptahydb.engine.statement.Reading;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Statement;
import ptahydb.kernel.yql.Token;

/** Finds the facts of every statement of a directory. */
public final class Facts {
  /** A statement and what it does. */
  public record Judged(Statement statement, List<Fact> facts) {}

  private Facts() {}

  /** Hands over each file's statements with the file's index, in the order of the replay. */
  public static void of(List<MigrationFile> files, ObjIntConsumer<List<Judged>> judgedFile) {
    Replay.run(
        files,
        file ->
            new Observer() {
              private final List<Judged> judged = new ArrayList<>();

              @Override
              public void before(Step step) {
                judged.add(new Judged(step.reading().statement(), factsOf(step)));
              }

              @Override
              public void atEnd() {
                judgedFile.accept(judged, file);
              }
            });
  }

  private static List<Fact> factsOf(Step step) {
    Head head = step.head();
    Safety safety = Safety.of(head);
    boolean destructive = safety.impact() == Safety.Impact.DESTRUCTIVE;
    List<Fact> facts = new ArrayList<>();
    // A secret is lost with its drop, but holds nothing that its author cannot give again.
    if (head.verb() == Head.Verb.DROP && destructive && head.kind() != ObjectKind.SECRET) {
      facts.add(new Fact.StatefulDrop(head.kind(), head.name()));
    }
    if (step.command() instanceof Command.AlterTable change) {
      change.each(Action.AddIndex.class).stream()
          .filter(Action.AddIndex::unique)
          .forEach(index ->
              facts.add(new Fact.UniqueIndex(change.table(), index.name(), index.columns())));
    }
    switch (step.rebuild()) {
      case DROP -> facts.add(new Fact.RebuildDrop());
      case RENAME -> facts.add(new Fact.RebuildRename());
      case NONE -> {}
    }
    if (destructive || safety.impact() == Safety.Impact.BEHAVIORAL) {
      facts.add(new Fact.SafetyEffect(safety.impact(), safety.reason().orElseThrow()));
    }
    facts.add(kind(step.reading()));
    if (step.command() instanceof Command.CreateTable creation && creation.key().isEmpty()) {
      facts.add(new Fact.MissingKey(creation.table()));
    }
    Need.of(step.command()).forEach(need -> facts.add(new Fact.Requires(need)));
    return facts;
  }

  /** Only keywords name a statement: any other token may be a value. */
  private static Fact kind(Reading reading) {
    Cursor in = reading.statement().cursor();
    Token first = in.peek();
    Token second = in.peek(1);
    if (first.isAny("CREATE", "ALTER", "DROP")) {
      Fact.Group group =
          switch (reading.command()) {
            case Command.CreateTable _ -> Fact.Group.CREATE_TABLE;
            case Command.AlterTable _ -> Fact.Group.ALTER_TABLE;
            default -> Fact.Group.SCHEMA;
          };
      String words = first.word() + (second.kind() == Token.Kind.WORD ? " " + second.word() : "");
      return new Fact.Kind(group, words, reading.head().name());
    }
    String words =
        switch (first.kind()) {
          case WORD -> first.word();
          case PARAMETER -> "named expression";
          default -> "expression";
        };
    return new Fact.Kind(Fact.Group.OTHER, words, "");
  }
}
