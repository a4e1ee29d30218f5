package ptahydb.engine.lint.rule;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.engine.lint.history.Step;
import ptahydb.engine.source.yql.Paths;
import ptahydb.engine.statement.Action;
import ptahydb.engine.statement.Command;
import ptahydb.engine.statement.ObjectKind;

/** The names that a statement brings into being. */
final class NewNames {
  /** These live in the directory tree, unlike users, pools and the like. */
  private static final Set<ObjectKind> AT_A_PATH =
      EnumSet.of(
          ObjectKind.TABLE,
          ObjectKind.VIEW,
          ObjectKind.TOPIC,
          ObjectKind.TRANSFER,
          ObjectKind.SECRET,
          ObjectKind.ASYNC_REPLICATION,
          ObjectKind.COORDINATION_NODE,
          ObjectKind.STREAMING_QUERY,
          ObjectKind.EXTERNAL_DATA_SOURCE,
          ObjectKind.EXTERNAL_TABLE);

  private NewNames() {}

  /** The elements of the path that it creates or renames a table to, the prefix's included. */
  static List<String> path(Step step) {
    String written =
        step.command() instanceof Command.AlterTable change
            ? change.each(Action.RenameTable.class).stream()
                .map(Action.RenameTable::to)
                .findFirst()
                .orElse("")
            : step.head().creates() && AT_A_PATH.contains(step.head().kind())
                ? step.head().name()
                : "";
    return written.isEmpty()
        ? List.of()
        : Stream.of(Paths.under(step.prefix().orElse(""), written).split("/", -1))
            .filter(element -> !element.isEmpty())
            .toList();
  }

  /** Those of columns, indexes and changefeeds. */
  static Stream<String> parts(Step step) {
    return step.command() instanceof Command.OnTable change
        ? change.actions().stream()
            .flatMap(action ->
                switch (action) {
                  case Action.AddColumn column -> Stream.of(column.name());
                  case Action.AddIndex index -> Stream.of(index.name());
                  case Action.AddChangefeed(String name) -> Stream.of(name);
                  case Action.RenameIndex(_, String name) -> Stream.of(name);
                  default -> Stream.empty();
                })
        : Stream.empty();
  }
}
