package ptahydb.engine.statement;

import java.util.List;

/** One clause of an ALTER TABLE. The items of a CREATE TABLE read as the additions they equal. */
public sealed interface Action {
  /** The type is its first word in upper case; the family is empty when none is named. */
  record AddColumn(String name, String type, boolean notNull, boolean hasDefault, String family)
      implements Action {}

  /** The columns are those it keys, and {@code cover} those it only holds. */
  record AddIndex(
      String name,
      boolean unique,
      boolean vector,
      List<String> columns,
      List<String> cover,
      Options options)
      implements Action {}

  record AddKey(List<String> columns) implements Action {}

  record AddFamily(String name) implements Action {}

  record AddChangefeed(String name) implements Action {}

  record DropColumn(String name) implements Action {}

  record DropIndex(String name) implements Action {}

  record DropChangefeed(String name) implements Action {}

  record RenameIndex(String from, String to) implements Action {}

  record RenameTable(String to) implements Action {}

  /** ALTER FAMILY, or the SET FAMILY of a column. */
  record UseFamily(String name) implements Action {}

  /** SET, or the WITH of a creation. */
  record Configure(Options options) implements Action {}

  record Reset(Options keys) implements Action {}

  record Other() implements Action {}

  /** The column family that this clause expects the table to have, or empty. */
  default String usedFamily() {
    return switch (this) {
      case AddColumn column -> column.family();
      case UseFamily(String name) -> name;
      default -> "";
    };
  }
}
