package ptahydb.engine.table;

import static java.util.stream.Collectors.joining;
import static ptahydb.kernel.Reason.number;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import ptahydb.generated.RowTableProperties;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.model.SplitPoints;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.ColumnType.Kind;
import ptahydb.kernel.type.Literal;

/** The partitions that a table is created with. */
public final class StartingLayouts {
  public static final List<Setting<RowTableProperties, ?>> SETTINGS =
      RowTableProperties.SHAPE.group("layout");

  private static final Set<Kind> UNIFORM = Set.of(Kind.UINT32, Kind.UINT64);
  private static final Set<Kind> TEXTS = Set.of(Kind.STRING, Kind.UTF8);
  private static final Set<Kind> INTEGERS =
      Set.of(
          Kind.INT8,
          Kind.INT16,
          Kind.INT32,
          Kind.INT64,
          Kind.UINT8,
          Kind.UINT16,
          Kind.UINT32,
          Kind.UINT64);

  private StartingLayouts() {}

  /** The minimum count that YDB takes from the layout, which is all it remembers of one. */
  public static Optional<Long> minimum(RowTableProperties declared) {
    return declared
        .uniformPartitions()
        .or(() -> declared.partitionAtKeys().map(splits -> splits.points().size() + 1L))
        .filter(_ -> declared.autoPartitioningMinPartitionsCount().isEmpty());
  }

  static void validate(YdbTable table) {
    ColumnType first = Tables.named(table, table.key().getFirst()).type();
    if (table.properties().uniformPartitions().isPresent() && !UNIFORM.contains(first.kind())) {
      throw Refusal.unsupported(
          "%s needs a first key column of Uint32 or Uint64, not %s",
          RowTableProperties.UNIFORM_PARTITIONS, first);
    }
    Refusal.checking(RowTableProperties.PARTITION_AT_KEYS, () -> points(table));
  }

  /** The split points as values of the key's columns. */
  public static List<List<Literal>> points(YdbTable table) {
    List<ColumnType> key =
        table.key().stream().map(name -> Tables.named(table, name).type()).toList();
    List<List<Literal>> points = new ArrayList<>();
    for (List<String> point :
        table.properties().partitionAtKeys().map(SplitPoints::points).orElse(List.of())) {
      points.add(
          Refusal.concerning(
              Reason.of("split point %s", number(points.size() + 1L)), () -> point(point, key)));
    }
    return points;
  }

  private static List<Literal> point(List<String> values, List<ColumnType> key) {
    if (values.size() > key.size()) {
      throw Refusal.unsupported("it holds more values than the key has columns");
    }
    List<Literal> point = new ArrayList<>();
    for (String value : values) {
      ColumnType type = key.get(point.size());
      if (!INTEGERS.contains(type.kind()) && !TEXTS.contains(type.kind())) {
        throw Refusal.unsupported("YDB splits at integers and strings, not at %s", type);
      }
      point.add(Literal.parse(type, value));
    }
    return point;
  }

  /** YQL's grammar has no sign in a split point. */
  static boolean splitsBelowZero(YdbTable table) {
    return points(table).stream()
        .flatMap(List::stream)
        .anyMatch(value -> yql(value).startsWith("-"));
  }

  /** The layout's setting in a WITH clause, or nothing. */
  static String yql(YdbTable table) {
    String points =
        points(table).stream()
            .map(point -> point.stream().map(StartingLayouts::yql).collect(joining(", ", "(", ")")))
            .collect(joining(", "));
    return points.isEmpty()
        ? RowTableProperties.SHAPE.upperCaseYql(table.properties(), SETTINGS)
        : "PARTITION_AT_KEYS = (" + points + ")";
  }

  private static String yql(Literal value) {
    return TEXTS.contains(value.type().kind()) ? value.yql() : value.text();
  }
}
