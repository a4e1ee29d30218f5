package ptahydb.sandbox.table;

import static ptahydb.sandbox.value.Null.NULL;

import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** The values of a row by column. A column it does not name is NULL. */
public record Row(Map<String, Object> values) {
  public static Row of(Collection<String> columns, List<?> values) {
    Map<String, Object> named = new HashMap<>();
    Iterator<?> next = values.iterator();
    columns.forEach(column -> named.put(column, next.next()));
    return new Row(named);
  }

  public Object get(String column) {
    return values.getOrDefault(column, NULL);
  }

  public List<Object> get(List<String> columns) {
    return columns.stream().map(this::get).toList();
  }

  /** About what YDB stores of it: a header for each cell, and 8 bytes for any but a string. */
  long bytes() {
    return values.values().stream()
        .mapToLong(value -> 4 + (value instanceof String bytes ? bytes.length() : 8))
        .sum();
  }

  /** Returns this row with the values the other one names. */
  public Row with(Row other) {
    Map<String, Object> merged = new HashMap<>(values);
    merged.putAll(other.values);
    return new Row(merged);
  }
}
