package ptahydb.database.embedding;

import static ptahydb.kernel.Reason.name;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.engine.embedding.Source;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.yql.Yql;
import tech.ydb.proto.ValueProtos.Value;

/**
 * The cells of a result's row, read in order. Keys and inputs travel as YDB's own text for them,
 * from which Ptah takes the hashes that another writer of the generation took.
 */
final class Cells {
  private final Iterator<Value> cells;

  Cells(Value row) {
    this(row.getItemsList());
  }

  Cells(List<Value> cells) {
    this.cells = cells.iterator();
  }

  static List<String> asText(List<String> columns) {
    return columns.stream().map(column -> "CAST(" + Yql.name(column) + " AS Utf8)").toList();
  }

  Value next() {
    return cells.next();
  }

  List<Value> next(int count) {
    return Stream.generate(this::next).limit(count).toList();
  }

  /** Empty for NULL. */
  String text() {
    return next().getTextValue();
  }

  List<String> key(List<String> columns) {
    List<String> key = new ArrayList<>();
    for (String column : columns) {
      Value cell = next();
      if (!cell.hasTextValue() || cell.getTextValue().indexOf('\0') >= 0) {
        throw Refusal.precondition(
            "a row's key column %s is NULL, or holds a zero byte or bytes that are not UTF-8; Ptah names a row by the text of its key",
            name(column));
      }
      key.add(cell.getTextValue());
    }
    return key;
  }

  /** Follows {@link Source#fields}. */
  SourceRows.Content content(Source source) {
    List<Optional<String>> inputs =
        next(source.inputs().size()).stream()
            .map(cell -> Optional.of(cell).filter(Value::hasTextValue).map(Value::getTextValue))
            .toList();
    return new SourceRows.Content(inputs, source.version().isPresent() ? text() : "");
  }

  /** Follows {@link Location#stateColumns}. */
  Batches.State state() {
    return new Batches.State(text(), text(), text(), text());
  }
}
