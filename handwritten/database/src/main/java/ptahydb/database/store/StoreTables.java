package ptahydb.database.store;

import static ptahydb.kernel.Reason.term;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Optional;
import ptahydb.database.connection.Values;
import ptahydb.generated.Store;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.StoreLayout;
import ptahydb.kernel.type.ColumnType;
import ptahydb.wire.ydb.table.ColumnMeta;
import ptahydb.wire.ydb.table.CreateTableRequest;
import ptahydb.wire.ydb.table.DescribeTableResult;
import ptahydb.wire.ydb.table.StoreType;
import ptahydb.wire.ydb.table.TtlSettings;

/** Creates the table of a store, and tells one from any other table. */
public final class StoreTables {
  private StoreTables() {}

  /**
   * The store that a table is, for a schema read. A former layout counts only under its default
   * name, since nothing else says that Ptah made it.
   *
   * @throws Refusal if it carries a store's attribute and is not that store
   */
  public static Optional<Store> recognize(String name, DescribeTableResult table) {
    for (Store store : Store.values()) {
      if (isMarked(store, table)) {
        layout(store, table);
        return Optional.of(store);
      }
      if (store.formerName().equals(Optional.of(name)) && former(store, table).isPresent()) {
        return Optional.of(store);
      }
    }
    for (Store store : Store.values()) {
      if (table.containsAttributes(store.attribute())) {
        throw Refusal.precondition(
            "its attribute %s names a storage format that this provider does not know; upgrade the provider",
            term(store.attribute()));
      }
    }
    return Optional.empty();
  }

  /** The layout in which a table holds a store, or a refusal that says how it differs. */
  @CanIgnoreReturnValue
  static StoreLayout layout(Store store, DescribeTableResult table) {
    if (!isMarked(store, table)) {
      return former(store, table)
          .orElseThrow(() ->
              Refusal.precondition(
                  "it is not Ptah's table of that kind: it has neither the attribute %s = %s nor exactly the layout of the former built-in engine; name another table",
                  term(store.attribute()), term(store.marker())));
    }
    Optional<Reason> difference =
        table.getAttributesCount() > 1
            ? Optional.of(Reason.of("it has a comment or another attribute"))
            : difference(store.layout(), table);
    if (difference.isPresent()) {
      throw Refusal.precondition(
          "Ptah keeps its records there, and the table was altered: %s; undo that",
          difference.get());
    }
    return store.layout();
  }

  static CreateTableRequest creation(Store store, String path) {
    var request =
        CreateTableRequest.newBuilder()
            .setPath(path)
            .setStoreType(StoreType.STORE_TYPE_ROW)
            .putAttributes(store.attribute(), store.marker())
            .addAllPrimaryKey(store.layout().key());
    for (StoreLayout.Column column : store.layout().columns()) {
      request
          .addColumnsBuilder()
          .setName(column.name())
          .setType(Values.type(ColumnType.of(column.type())))
          .setNotNull(true);
    }
    return request.build();
  }

  private static boolean isMarked(Store store, DescribeTableResult table) {
    return table.getAttributesOrDefault(store.attribute(), "").equals(store.marker());
  }

  private static Optional<StoreLayout> former(Store store, DescribeTableResult table) {
    return store
        .formerLayout()
        .filter(layout -> table.getAttributesCount() == 0 && difference(layout, table).isEmpty());
  }

  private static Optional<Reason> difference(StoreLayout layout, DescribeTableResult table) {
    if (table.getStoreTypeValue() > StoreType.STORE_TYPE_ROW_VALUE || table.getTemporary()) {
      return Optional.of(Reason.of("it is not a lasting row table"));
    }
    if (table.getIndexesCount() > 0 || table.getChangefeedsCount() > 0) {
      return Optional.of(Reason.of("it has an index or a changefeed"));
    }
    if (!table.getTtlSettings().equals(TtlSettings.getDefaultInstance())
        || !table.getTiering().isEmpty()) {
      return Optional.of(Reason.of("it has a TTL"));
    }
    if (!table.getPrimaryKeyList().equals(layout.key())) {
      return Optional.of(Reason.of("it has another key"));
    }
    for (ColumnMeta held : table.getColumnsList()) {
      if (layout.columns().stream().noneMatch(column -> matches(column, held))) {
        return Optional.of(
            Reason.of("its column %s was added or changed", Reason.name(held.getName())));
      }
    }
    return table.getColumnsCount() == layout.columns().size()
        ? Optional.empty()
        : Optional.of(Reason.of("it lacks a column"));
  }

  private static boolean matches(StoreLayout.Column column, ColumnMeta held) {
    return held.getName().equals(column.name())
        && Values.columnType(held.getType()).equals(Optional.of(ColumnType.of(column.type())))
        && column.nullable() == (held.getType().hasOptionalType() && !held.getNotNull())
        && !held.hasFromLiteral()
        && !held.hasFromSequence()
        && (held.getFamily().isEmpty() || held.getFamily().equals("default"));
  }
}
