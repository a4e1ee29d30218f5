package ptahydb.engine.table;

import static java.util.stream.Collectors.joining;
import static ptahydb.kernel.Reason.name;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import ptahydb.generated.ColumnStorage;
import ptahydb.generated.DataSource;
import ptahydb.generated.RowTableProperties;
import ptahydb.generated.TableTtl;
import ptahydb.generated.Tier;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.Need;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.ColumnType.Kind;
import ptahydb.kernel.type.Durations;
import ptahydb.kernel.yql.Yql;

/** A table's TTL, whether its settings declare one that deletes or its storage one with tiers. */
public final class TtlRules implements FamilyRules<TableTtl> {
  public static final TtlRules INSTANCE = new TtlRules();

  private static final Duration USUAL_RUN_INTERVAL = Duration.ofHours(1);
  private static final Set<Kind> DATES = Set.of(Kind.DATE32, Kind.DATETIME64, Kind.TIMESTAMP64);
  private static final Set<Kind> COUNTS = Set.of(Kind.UINT32, Kind.UINT64, Kind.DY_NUMBER);

  private TtlRules() {}

  public static Optional<TableTtl> of(YdbTable table) {
    return table.storage().ttl().or(() -> of(table.properties()));
  }

  static Optional<TableTtl> of(RowTableProperties table) {
    return table
        .rowDeletionColumn()
        .map(column ->
            new TableTtl(
                column,
                table.rowDeletionUnit(),
                table.rowDeletionInterval().stream()
                    .map(age -> new Tier(age, Optional.empty()))
                    .toList(),
                table
                    .rowDeletionRunInterval()
                    .filter(interval -> !interval.equals(USUAL_RUN_INTERVAL))));
  }

  /** The table with this TTL, or none, where a declaration would have it. */
  public static YdbTable in(YdbTable table, Optional<TableTtl> ttl) {
    var properties = RowTableProperties.SHAPE.edit(table.properties());
    var deleting =
        ttl.filter(it -> !movesRows(it))
            .map(TtlRules::asSettings)
            .orElseGet(RowTableProperties.SHAPE::empty);
    RowTableProperties.SHAPE.group("ttl").forEach(setting -> properties.copy(setting, deleting));
    properties.copy(RowTableProperties.ROW_DELETION_RUN_INTERVAL, deleting);
    var storage = ColumnStorage.SHAPE.edit(table.storage()).clear(ColumnStorage.TTL);
    ttl.filter(TtlRules::movesRows).ifPresent(tiered -> storage.set(ColumnStorage.TTL, tiered));
    return YdbTable.SHAPE
        .edit(table)
        .set(YdbTable.PROPERTIES, properties.build())
        .set(YdbTable.STORAGE, storage.build())
        .build();
  }

  /** A TTL of one tier that deletes. */
  public static RowTableProperties asSettings(TableTtl ttl) {
    var settings =
        RowTableProperties.SHAPE
            .draft()
            .set(RowTableProperties.ROW_DELETION_COLUMN, ttl.column())
            .set(RowTableProperties.ROW_DELETION_INTERVAL, ttl.tiers().getFirst().interval());
    ttl.unit().ifPresent(unit -> settings.set(RowTableProperties.ROW_DELETION_UNIT, unit));
    ttl.runInterval()
        .ifPresent(run -> settings.set(RowTableProperties.ROW_DELETION_RUN_INTERVAL, run));
    return settings.build();
  }

  /** The declared TTL with the run interval that the table holds, which no source states. */
  public static Optional<TableTtl> kept(YdbTable held, YdbTable declared) {
    return of(declared)
        .map(ttl ->
            new TableTtl(
                ttl.column(), ttl.unit(), ttl.tiers(), of(held).flatMap(TableTtl::runInterval)));
  }

  public static boolean movesRows(TableTtl ttl) {
    return ttl.tiers().stream().anyMatch(tier -> tier.externalSource().isPresent());
  }

  /** What undoing a change of TTL leaves undone. */
  static Optional<Reason> deletions(Optional<TableTtl> before, Optional<TableTtl> after) {
    return after
        .filter(ttl -> before.filter(held -> waitsAsLong(held, ttl)).isEmpty())
        .map(_ -> Reason.of("rows that the TTL has deleted or moved do not return"));
  }

  /** Whether a TTL does to a row only what the earlier one would have done by then. */
  private static boolean waitsAsLong(TableTtl earlier, TableTtl ttl) {
    return earlier.column().equals(ttl.column())
        && earlier.unit().equals(ttl.unit())
        && ttl.tiers().stream()
            .allMatch(tier ->
                earlier.tiers().stream()
                    .anyMatch(was ->
                        was.externalSource().equals(tier.externalSource())
                            && was.interval().compareTo(tier.interval()) <= 0));
  }

  @Override
  public Model<TableTtl> model() {
    return TableTtl.MODEL;
  }

  @Override
  public void validate(Subject subject, TableTtl ttl) {
    if (ttl.tiers().isEmpty()) {
      throw Refusal.invalid("a TTL needs a tier");
    }
    for (int i = 1; i < ttl.tiers().size(); i++) {
      Tier earlier = ttl.tiers().get(i - 1);
      if (earlier.externalSource().isEmpty()) {
        throw Refusal.invalid("only the last tier of a TTL may delete rows");
      }
      if (earlier.interval().compareTo(ttl.tiers().get(i).interval()) >= 0) {
        throw Refusal.invalid("each tier of a TTL needs a longer interval than the one before");
      }
    }
    if (ttl.tiers().stream()
        .flatMap(tier -> tier.externalSource().stream())
        .anyMatch(path -> !path.startsWith("/"))) {
      throw Refusal.invalid("a tier names its external data source by an absolute path");
    }
  }

  static void validateColumn(TableTtl ttl, YdbTable table) {
    ColumnType type =
        Refusal.concerning(Reason.of("TTL"), () -> Tables.named(table, ttl.column())).type();
    if (!(ttl.unit().isPresent()
        ? COUNTS.contains(type.kind())
        : DATES.contains(type.kind().wide()))) {
      throw Refusal.unsupported(
          "TTL column %s is %s; YDB reads a TTL from a date or time column without %s, or from a"
              + " Uint32, Uint64 or DyNumber column with it",
          name(ttl.column()), type, RowTableProperties.ROW_DELETION_UNIT);
    }
  }

  @Override
  public boolean satisfies(TableTtl held, TableTtl declared) {
    return held.equals(declared);
  }

  @Override
  public Optional<Reason> whyNoText(Change<TableTtl> change) {
    return change
        .after()
        .flatMap(TableTtl::runInterval)
        .map(_ -> Reason.of("its TTL has a run interval of its own, which YQL would reset"));
  }

  @Override
  public List<String> statements(Subject subject, Change<TableTtl> change) {
    return List.of(
        Tables.alter(
            subject, change.after().map(ttl -> "SET (" + yql(ttl) + ")").orElse("RESET (TTL)")));
  }

  static String yql(TableTtl ttl) {
    String tiers =
        movesRows(ttl)
            ? ttl.tiers().stream().map(TtlRules::yql).collect(joining(", "))
            : interval(Durations.format(ttl.tiers().getFirst().interval().toNanos() / 1000));
    return "TTL = "
        + tiers
        + " ON "
        + Yql.name(ttl.column())
        + ttl.unit().map(unit -> " AS " + unit.name()).orElse("");
  }

  private static String yql(Tier tier) {
    return interval("PT" + tier.interval().toSeconds() + "S")
        + tier.externalSource()
            .map(source -> " TO EXTERNAL DATA SOURCE " + Yql.name(source))
            .orElse(" DELETE");
  }

  private static String interval(String duration) {
    return "Interval(\"" + duration + "\")";
  }

  @Override
  public Hazard hazard(Change<TableTtl> change) {
    return Hazard.behavioral(
        "a TTL decides which rows YDB deletes, and deleted rows do not return");
  }

  @Override
  public List<Need> needs(TableTtl ttl) {
    return ttl.tiers().stream()
        .flatMap(tier -> tier.externalSource().stream())
        .map(source -> Need.of(DataSource.MODEL, source))
        .toList();
  }
}
