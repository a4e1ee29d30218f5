package ptahydb.kernel.model;

import java.util.List;
import java.util.function.Predicate;
import ptahydb.kernel.type.ColumnType;

/** The table of one of Ptah's own stores, and how a record lies in its columns. */
public record StoreLayout(List<String> key, List<Column> columns) {
  /** What a store is for, in the contract's words. */
  public enum Purpose {
    HISTORY,
    LOG,
    TAG,
    REPEATABLE,
    SEEDS,
    /** The contract has no word for it. */
    EMBEDDINGS
  }

  /** What a column makes of its field. */
  public enum Holds {
    FIELD,
    /** The field, or NULL when it is empty. */
    FIELD_OR_NULL,
    /** The store's marker, a zero byte and the whole message. */
    RECORD,
    /** Bytes that are kept beside the record. */
    BODY,
    /** The fields {@code <field>_seconds} and {@code <field>_nanos}, cut to microseconds. */
    TIME,
    /** A field of nanoseconds, cut. */
    MILLISECONDS,
    /** The state in lower case, followed by {@code :down} for that direction. */
    STATE_AND_DIRECTION,
    /** A list of strings as compact JSON, and {@code null} for none. */
    JSON_LIST,
    /** The same, and NULL for none. */
    JSON_LIST_OR_NULL,
    /** A message of seconds and nanos, cut to microseconds; a Timestamp64 where there is one. */
    MOMENT
  }

  public record Column(
      String name, ColumnType.Kind type, boolean nullable, Holds holds, String field) {}

  /** The layout in which the chosen columns that hold a moment are of the wide type. */
  public StoreLayout widened(Predicate<String> chosen) {
    return new StoreLayout(
        key,
        columns.stream()
            .map(it ->
                it.holds == Holds.MOMENT && chosen.test(it.name)
                    ? new Column(it.name, it.type.wide(), it.nullable, it.holds, it.field)
                    : it)
            .toList());
  }

  public List<Column> keyColumns() {
    return key.stream()
        .flatMap(name -> columns.stream().filter(column -> column.name().equals(name)))
        .toList();
  }
}
