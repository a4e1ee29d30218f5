package ptahydb.sandbox.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.IssueCode;

/** Applies a statement's rows to a table and its indexes. */
public final class RowWriter {
  private final Table table;
  private final Transaction transaction;

  public RowWriter(Table table, Transaction transaction) {
    this.table = table;
    this.transaction = transaction;
  }

  /** Writes rows whose values are already of their columns' types. */
  public void write(WriteMode mode, List<Row> rows) {
    List<Row> written = new ArrayList<>();
    for (Row given : rows) {
      Row whole = mode.creates() ? table.withDefaults(given) : given;
      UnaryOperator<Optional<Row>> change =
          old ->
              switch (mode) {
                case INSERT, REPLACE -> Optional.of(whole);
                case UPSERT -> Optional.of(old.map(row -> row.with(given)).orElse(whole));
                case UPDATE -> old.map(row -> row.with(given));
                case DELETE -> Optional.empty();
              };
      // Any other write is blind: it reads nothing, so no commit can conflict with it.
      if (mode == WriteMode.INSERT || mode == WriteMode.UPDATE || !table.indexes().isEmpty()) {
        Optional<Row> old = matching(table.rows(), whole.get(table.rows().key())).findFirst();
        refuseConflict(mode == WriteMode.INSERT && old.isPresent());
        Optional<Row> updated = change.apply(old);
        reindex(old, updated);
        updated.ifPresent(written::add);
      }
      transaction.write(table.rows(), whole, change);
    }
    for (Index index : table.indexes()) {
      written.stream()
          .flatMap(row -> index.uniqueKey(row).stream())
          .forEach(key -> refuseConflict(matching(index.rows(), key).count() > 1));
    }
  }

  private void reindex(Optional<Row> old, Optional<Row> updated) {
    for (Index index : table.indexes()) {
      old.ifPresent(row -> transaction.write(index.rows(), row, _ -> Optional.empty()));
      updated.ifPresent(row -> transaction.write(index.rows(), row, _ -> updated));
    }
  }

  private Stream<Row> matching(RowStore rows, List<Object> key) {
    return transaction.read(rows, KeyRange.startingWith(key), false);
  }

  private static void refuseConflict(boolean conflict) {
    if (conflict) {
      throw new Failure(IssueCode.CONSTRAINT_VIOLATION, "Conflict with existing key.");
    }
  }
}
