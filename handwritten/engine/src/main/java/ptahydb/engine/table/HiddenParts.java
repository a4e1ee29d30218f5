package ptahydb.engine.table;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.generated.RowTableProperties;
import ptahydb.generated.TableColumn;
import ptahydb.generated.YdbIndex;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Reason;

/**
 * The columns and indexes that a run excludes. Ptah takes them out of both sides of the table, so a
 * read lists all parts among the table's settings, where Ptah does not look.
 */
public final class HiddenParts {

  private HiddenParts() {}

  static RowTableProperties listing(YdbTable table, RowTableProperties properties) {
    return properties.fingerprint().isEmpty()
        ? properties
        : RowTableProperties.SHAPE
            .edit(properties)
            .set(
                RowTableProperties.HELD_COLUMNS,
                table.columns().stream().map(TableColumn::name).toList())
            .set(
                RowTableProperties.HELD_INDEXES,
                table.indexes().stream().map(YdbIndex::name).toList())
            .build();
  }

  /** What a table made from the declaration would lack, though no plan drops it. */
  public static Optional<Reason> of(YdbTable held, YdbTable declared) {
    Set<String> columns = new LinkedHashSet<>(held.properties().heldColumns());
    Set<String> indexes = new LinkedHashSet<>(held.properties().heldIndexes());
    // A reverse plan has the list of the forward one, whose dropped parts it declares.
    for (YdbTable side : List.of(held, declared)) {
      side.columns().forEach(column -> columns.remove(column.name()));
      side.indexes().forEach(index -> indexes.remove(index.name()));
    }
    List<Reason> hidden =
        Stream.concat(
                columns.stream().map(column -> Reason.of("column %s", Reason.name(column))),
                indexes.stream().map(index -> Reason.of("index %s", Reason.name(index))))
            .toList();
    return Optional.of(hidden)
        .filter(parts -> !parts.isEmpty())
        .map(parts ->
            Reason.of(
                "%s, which this run leaves out; run it without that --exclude",
                Reason.list(parts)));
  }
}
