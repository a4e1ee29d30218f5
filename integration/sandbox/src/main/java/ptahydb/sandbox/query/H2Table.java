package ptahydb.sandbox.query;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.h2.command.query.AllColumnsForPlan;
import org.h2.engine.SessionLocal;
import org.h2.index.Cursor;
import org.h2.index.Index;
import org.h2.index.VirtualTableIndex;
import org.h2.result.SearchRow;
import org.h2.result.SortOrder;
import org.h2.table.Column;
import org.h2.table.IndexColumn;
import org.h2.table.TableFilter;
import org.h2.table.VirtualTable;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;
import ptahydb.sandbox.table.KeyRange;
import ptahydb.sandbox.table.Row;
import ptahydb.sandbox.value.YqlType;

/**
 * Shows a relation to H2 for one query. H2 stores nothing: it asks for the key ranges its plan
 * needs, and those are exactly the ranges the transaction locks.
 */
final class H2Table extends VirtualTable {
  private static final long ASSUMED_ROWS = 10_000;

  /** Rows that can be read by key range, in either direction. The key may be empty. */
  record Relation(
      SequencedMap<String, YqlType> columns,
      List<String> key,
      BiFunction<KeyRange, Boolean, Stream<Row>> reader) {}

  private final Relation relation;
  private final List<String> names;
  private final Index index;

  H2Table(SessionLocal session, String name, Relation relation) {
    super(session.getDatabase().getMainSchema(), 0, name);
    this.relation = relation;
    this.names = List.copyOf(relation.columns.keySet());
    setColumns(
        names.stream()
            .map(column -> new Column("C" + names.indexOf(column), H2Values.type(typeOf(column))))
            .toArray(Column[]::new));
    Column[] key =
        relation.key.stream()
            .map(column -> getColumn(names.indexOf(column)))
            .toArray(Column[]::new);
    this.index = new ByKey(IndexColumn.wrap(key));
  }

  Term column(String name) {
    return new Term.Computed(typeOf(name), getName() + ".C" + names.indexOf(name));
  }

  private YqlType typeOf(String column) {
    return requireNonNull(relation.columns.get(column));
  }

  @Override
  public Index getScanIndex(SessionLocal session) {
    return index;
  }

  @Override
  public List<Index> getIndexes() {
    return List.of(index);
  }

  @Override
  public long getMaxDataModificationId() {
    return Long.MAX_VALUE;
  }

  @Override
  public boolean isDeterministic() {
    return false;
  }

  @Override
  public boolean canGetRowCount(SessionLocal session) {
    return false;
  }

  @Override
  public long getRowCount(SessionLocal session) {
    throw new UnsupportedOperationException("a count has to read, and so lock, the rows");
  }

  @Override
  public long getRowCountApproximation(SessionLocal session) {
    return ASSUMED_ROWS;
  }

  /** H2 would look for the table in its catalog, where it never was. */
  @Override
  public void removeChildrenAndResources(SessionLocal session) {}

  private final class ByKey extends VirtualTableIndex {
    ByKey(IndexColumn[] key) {
      super(H2Table.this, "BY_KEY", key);
    }

    @Override
    public Cursor find(
        SessionLocal session,
        @Nullable SearchRow first,
        @Nullable SearchRow last,
        boolean reverse) {
      var range =
          reverse
              ? new KeyRange(bound(last), bound(first))
              : new KeyRange(bound(first), bound(last));
      return new Rows(relation.reader.apply(range, reverse).map(this::toH2).iterator());
    }

    @Override
    public double getCost(
        SessionLocal session,
        int[] masks,
        TableFilter[] filters,
        int filter,
        SortOrder order,
        AllColumnsForPlan wanted,
        boolean select) {
      return (double)
          getCostRangeIndex(masks, ASSUMED_ROWS, filters, filter, order, false, wanted, select);
    }

    private List<Object> bound(@Nullable SearchRow row) {
      List<Object> prefix = new ArrayList<>();
      for (String column : relation.key) {
        Value value = row == null ? null : row.getValue(names.indexOf(column));
        if (value == null) {
          break;
        }
        prefix.add(H2Values.fromH2(typeOf(column), value));
      }
      return prefix;
    }

    private org.h2.result.Row toH2(Row row) {
      return createRow(row.get(names).stream().map(H2Values::toH2).toArray(Value[]::new), 0);
    }
  }

  private static final class Rows implements Cursor {
    private final Iterator<org.h2.result.Row> rest;
    private org.h2.result.@Nullable Row current;

    Rows(Iterator<org.h2.result.Row> rest) {
      this.rest = rest;
    }

    @Override
    public org.h2.result.@Nullable Row get() {
      return current;
    }

    @Override
    public @Nullable SearchRow getSearchRow() {
      return current;
    }

    @Override
    public boolean next() {
      current = rest.hasNext() ? rest.next() : null;
      return current != null;
    }

    @Override
    public boolean previous() {
      throw new UnsupportedOperationException("rows are read in one direction");
    }
  }
}
