package ptahydb.workbench.compare;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ptahydb.wire.CommonObjectChange;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.ObjectComment;
import ptahydb.wire.ObservedTable;
import ptahydb.wire.PlanningTable;
import ptahydb.workbench.schema.Key;

/** The comments of tables and of their parts, which an engine may keep apart from the objects. */
public final class CommentChanges {

  private final String engine;
  private final List<CommonObjectChange> ofKept = new ArrayList<>();
  private final List<CommonObjectChange> ofDroppedColumns = new ArrayList<>();
  private final List<CommonObjectChange> ofIndexes = new ArrayList<>();

  private CommentChanges(String engine) {
    this.engine = engine;
  }

  public static CommonObjectChange set(String engine, Key object, String text) {
    return CommonObjectChange.newBuilder()
        .setSetComment(ObjectComment.newBuilder().setObject(object.reference(engine)).setText(text))
        .build();
  }

  static List<CommonObjectChange> of(String engine, List<PlanningTable> tables) {
    CommentChanges found = new CommentChanges(engine);
    tables.stream().filter(PlanningTable::hasDesired).forEach(found::compare);
    return Stream.of(found.ofKept, found.ofDroppedColumns, found.ofIndexes)
        .flatMap(List::stream)
        .toList();
  }

  /** Whether the table's own comment differs, or that of a column which both sides have. */
  static boolean differ(DeclaredTable declared, ObservedTable held) {
    Map<Key, String> before = of(held);
    return of(declared).entrySet().stream()
        .anyMatch(comment ->
            !comment.getKey().kind().equals(Key.INDEX)
                && !comment
                    .getValue()
                    .equals(before.getOrDefault(comment.getKey(), comment.getValue())));
  }

  /** The table and each of its columns and indexes, with its comment or an empty text. */
  public static Map<Key, String> of(DeclaredTable table) {
    Key key = Key.of(table);
    Map<Key, String> comments = new LinkedHashMap<>(Map.of(key, table.getComment()));
    table
        .getColumnsList()
        .forEach(one -> comments.put(key.child(Key.COLUMN, one.getName()), one.getComment()));
    table
        .getIndexesList()
        .forEach(one -> comments.put(key.child(Key.INDEX, one.getName()), one.getComment()));
    return comments;
  }

  public static Map<Key, String> of(ObservedTable table) {
    Key key = Key.of(table);
    Map<Key, String> comments = new LinkedHashMap<>(Map.of(key, table.getComment()));
    table
        .getColumnsList()
        .forEach(one -> comments.put(key.child(Key.COLUMN, one.getName()), one.getComment()));
    table
        .getIndexesList()
        .forEach(one -> comments.put(key.child(Key.INDEX, one.getName()), one.getComment()));
    return comments;
  }

  /** The table with exactly these comments on itself and on its parts. */
  public static ObservedTable placed(ObservedTable table, Map<Key, String> comments) {
    Key key = Key.of(table);
    ObservedTable.Builder placed = table.toBuilder().setComment(comments.getOrDefault(key, ""));
    placed
        .getColumnsBuilderList()
        .forEach(
            one -> one.setComment(comments.getOrDefault(key.child(Key.COLUMN, one.getName()), "")));
    placed
        .getIndexesBuilderList()
        .forEach(
            one -> one.setComment(comments.getOrDefault(key.child(Key.INDEX, one.getName()), "")));
    return placed.build();
  }

  private void compare(PlanningTable table) {
    Map<Key, String> held = table.hasCurrent() ? of(table.getCurrent()) : Map.of();
    Map<Key, String> declared = of(table.getDesired());
    held.forEach((part, text) -> {
      if (!declared.containsKey(part) && !text.isEmpty()) {
        (part.kind().equals(Key.INDEX) ? ofIndexes : ofDroppedColumns).add(set(engine, part, ""));
      }
    });
    declared.forEach((part, text) -> {
      boolean index = part.kind().equals(Key.INDEX);
      if (!text.equals(held.getOrDefault(part, index ? "" : text))) {
        (index ? ofIndexes : ofKept).add(set(engine, part, text));
      }
    });
  }
}
