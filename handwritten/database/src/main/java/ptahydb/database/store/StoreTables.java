package ptahydb.database.store;

import static ptahydb.kernel.Reason.term;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.database.connection.Values;
import ptahydb.generated.Capability;
import ptahydb.generated.Store;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.StoreLayout;
import ptahydb.kernel.type.ColumnType;
import ptahydb.wire.ydb.table.ColumnMeta;
import ptahydb.wire.ydb.table.CreateTableRequest;
import ptahydb.wire.ydb.table.DescribeTableResult;
import ptahydb.wire.ydb.table.StoreType;
import ptahydb.wire.ydb.table.TtlSettings;
import tech.ydb.proto.ValueProtos.Type;

/** Creates the table of a store, and tells one from any other table. */
public final class StoreTables {
  private static final List<Store> MARKED =
      Stream.of(Store.values()).filter(store -> store.rootName().isEmpty()).toList();

  private StoreTables() {}

  /** The store that has this path in every database. It carries no mark, so the name is all. */
  public static Optional<Store> named(SchemePath path) {
    return Stream.of(Store.values())
        .filter(store -> store.rootName().equals(Optional.of(path.toString())))
        .findAny();
  }

  /** Whether a table under the name of such a store has its layout. */
  public static boolean holds(Store store, DescribeTableResult table) {
    return otherShape(unmarked(store, table), table).isEmpty();
  }

  /** A time is in whichever type the server had when the table was made. */
  private static StoreLayout unmarked(Store store, DescribeTableResult table) {
    return store
        .layout()
        .widened(column ->
            table.getColumnsList().stream()
                .anyMatch(held ->
                    held.getName().equals(column)
                        && Values.columnType(held.getType())
                            .equals(Optional.of(ColumnType.of(ColumnType.Kind.TIMESTAMP64)))));
  }

  /**
   * The store that a table is, for a schema read. A former layout counts only under its default
   * name, since nothing else says that Ptah made it.
   *
   * @throws Refusal if it carries a store's attribute and is not that store
   */
  public static Optional<Store> recognize(String name, DescribeTableResult table) {
    for (Store store : MARKED) {
      if (isMarked(store, table)) {
        layout(store, table);
        return Optional.of(store);
      }
      if (store.formerName().equals(Optional.of(name)) && former(store, table).isPresent()) {
        return Optional.of(store);
      }
    }
    for (Store store : MARKED) {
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
    if (store.rootName().isPresent()) {
      StoreLayout layout = unmarked(store, table);
      otherShape(layout, table)
          .ifPresent(why -> {
            throw Refusal.foreign(
                "Ptah keeps records under that name, and this table is not its own: %s; rename the table",
                why);
          });
      return layout;
    }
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

  static CreateTableRequest creation(Store store, String path, Capabilities server) {
    StoreLayout layout = store.layout().widened(_ -> server.has(Capability.WIDE_DATE_TIME_TYPES));
    var request =
        CreateTableRequest.newBuilder()
            .setPath(path)
            .setStoreType(StoreType.STORE_TYPE_ROW)
            .addAllPrimaryKey(layout.key());
    if (store.rootName().isEmpty()) {
      request.putAttributes(store.attribute(), store.marker());
    }
    for (StoreLayout.Column column : layout.columns()) {
      request.addColumns(
          Values.column(column.name(), ColumnType.of(column.type()), column.nullable()));
    }
    return request.build();
  }

  static Type type(StoreLayout.Column column) {
    return Values.type(ColumnType.of(column.type()), column.nullable());
  }

  private static boolean isMarked(Store store, DescribeTableResult table) {
    return table.getAttributesOrDefault(store.attribute(), "").equals(store.marker());
  }

  private static Optional<StoreLayout> former(Store store, DescribeTableResult table) {
    return store
        .formerLayout()
        .filter(layout -> table.getAttributesCount() == 0 && difference(layout, table).isEmpty());
  }

  /** A table that is known by a mark, or by its layout alone, must have nothing beyond that. */
  private static Optional<Reason> difference(StoreLayout layout, DescribeTableResult table) {
    if (table.getIndexesCount() > 0 || table.getChangefeedsCount() > 0) {
      return Optional.of(Reason.of("it has an index or a changefeed"));
    }
    if (!table.getTtlSettings().equals(TtlSettings.getDefaultInstance())
        || !table.getTiering().isEmpty()) {
      return Optional.of(Reason.of("it has a TTL"));
    }
    return otherShape(layout, table)
        .or(() ->
            table.getColumnsList().stream()
                .filter(held ->
                    held.hasFromLiteral()
                        || held.hasFromSequence()
                        || !Set.of("", "default").contains(held.getFamily()))
                .findFirst()
                .map(StoreTables::changed));
  }

  private static Optional<Reason> otherShape(StoreLayout layout, DescribeTableResult table) {
    if (table.getStoreTypeValue() > StoreType.STORE_TYPE_ROW_VALUE || table.getTemporary()) {
      return Optional.of(Reason.of("it is not a lasting row table"));
    }
    if (table.getIndexesCount() > 0) {
      return Optional.of(Reason.of("it has an index"));
    }
    if (!table.getPrimaryKeyList().equals(layout.key())) {
      return Optional.of(Reason.of("it has another key"));
    }
    for (ColumnMeta held : table.getColumnsList()) {
      if (layout.columns().stream()
          .noneMatch(column ->
              Values.matches(
                  held, column.name(), ColumnType.of(column.type()), column.nullable()))) {
        return Optional.of(changed(held));
      }
    }
    return table.getColumnsCount() == layout.columns().size()
        ? Optional.empty()
        : Optional.of(Reason.of("it lacks a column"));
  }

  private static Reason changed(ColumnMeta column) {
    return Reason.of("its column %s was added or changed", Reason.name(column.getName()));
  }
}
