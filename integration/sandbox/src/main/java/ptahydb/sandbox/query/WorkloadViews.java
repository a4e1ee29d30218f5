package ptahydb.sandbox.query;

import com.google.common.base.CaseFormat;
import com.google.common.collect.Iterables;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.BiFunction;
import ptahydb.sandbox.scheme.SchemeObject;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.table.Row;
import ptahydb.sandbox.value.Bytes;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.value.YqlType;

/** The system views of resource pools, classifiers and streaming queries. */
record WorkloadViews(SchemeTree tree) {

  private record Column<T>(String name, Primitive type, BiFunction<SchemePath, T, Object> value) {}

  Optional<H2Table.Relation> find(SchemePath path) {
    return switch (path.toString()) {
      case "/local/.sys/resource_pools" -> view(ResourcePools.Pool.class, poolColumns());
      case "/local/.sys/resource_pool_classifiers" ->
          view(
              Classifiers.Classifier.class,
              List.of(
                  text("Name", (at, _) -> at.name()),
                  new Column<>("Rank", Primitive.INT64, (_, it) -> BigDecimal.valueOf(it.rank())),
                  text("MemberName", (_, it) -> it.member()),
                  text("ResourcePool", (_, it) -> it.pool())));
      case "/local/.sys/streaming_queries" ->
          view(
              StreamingQueries.Query.class,
              List.of(
                  text("Path", (at, _) -> at.toString()),
                  text("Status", (_, it) -> it.run() ? "RUNNING" : "STOPPED"),
                  text("Text", (_, it) -> it.body().text()),
                  new Column<>("Run", Primitive.BOOL, (_, it) -> it.run()),
                  text("ResourcePool", (_, it) -> it.pool())));
      default -> Optional.empty();
    };
  }

  private static List<Column<ResourcePools.Pool>> poolColumns() {
    List<Column<ResourcePools.Pool>> columns =
        new ArrayList<>(List.of(text("Name", (at, _) -> at.name())));
    for (String limit : Iterables.concat(ResourcePools.COUNTS, ResourcePools.PERCENTAGES)) {
      boolean count = ResourcePools.COUNTS.contains(limit);
      columns.add(
          new Column<>(
              CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, limit),
              count ? Primitive.INT32 : Primitive.DOUBLE,
              (_, pool) -> {
                Double value = pool.limits().getOrDefault(limit, ResourcePools.UNLIMITED);
                return count ? BigDecimal.valueOf(value.longValue()) : value;
              }));
    }
    return columns;
  }

  private static <T> Column<T> text(String name, BiFunction<SchemePath, T, String> value) {
    return new Column<>(name, Primitive.UTF8, value.andThen(Bytes::ofText)::apply);
  }

  private <T extends SchemeObject> Optional<H2Table.Relation> view(
      Class<T> kind, List<Column<T>> columns) {
    SequencedMap<String, YqlType> types = new LinkedHashMap<>();
    columns.forEach(column -> types.put(column.name(), new YqlType.Maybe(column.type())));
    List<Row> rows = new ArrayList<>();
    tree.byPath(kind)
        .forEach((path, object) ->
            rows.add(
                Row.of(
                    types.keySet(),
                    columns.stream().map(column -> column.value().apply(path, object)).toList())));
    return Optional.of(new H2Table.Relation(types, List.of(), (_, _) -> rows.stream()));
  }
}
