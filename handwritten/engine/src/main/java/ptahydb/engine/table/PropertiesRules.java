package ptahydb.engine.table;

import static ptahydb.generated.RowTableProperties.AUTO_PARTITIONING_BY_SIZE;
import static ptahydb.generated.RowTableProperties.AUTO_PARTITIONING_MAX_PARTITIONS_COUNT;
import static ptahydb.generated.RowTableProperties.AUTO_PARTITIONING_MIN_PARTITIONS_COUNT;
import static ptahydb.generated.RowTableProperties.AUTO_PARTITIONING_PARTITION_SIZE_MB;
import static ptahydb.generated.RowTableProperties.SHAPE;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.generated.RowTableProperties;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Draft;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.Subject;

/** The settings of a row table. Its TTL is compared here and changed under {@link TtlRules}. */
public final class PropertiesRules implements FamilyRules<RowTableProperties> {
  public static final PropertiesRules INSTANCE = new PropertiesRules();

  /** What one {@code ALTER TABLE ... SET} changes. */
  public static final List<Setting<RowTableProperties, ?>> ALTERABLE =
      SHAPE.group("partitioning", "replicas", "filter");

  private static final List<Setting<RowTableProperties, ?>> PARTITIONING =
      SHAPE.group("partitioning");
  private static final List<Setting<RowTableProperties, ?>> INDEPENDENT =
      SHAPE.group("replicas", "filter");

  private PropertiesRules() {}

  @Override
  public Model<RowTableProperties> model() {
    return RowTableProperties.MODEL;
  }

  @Override
  public void validate(Subject subject, RowTableProperties table) {
    if (table.autoPartitioningPartitionSizeMb().isPresent()
        && !AUTO_PARTITIONING_BY_SIZE.resolvedIn(table)) {
      throw Refusal.invalid(
          "%s has no effect while %s is DISABLED",
          AUTO_PARTITIONING_PARTITION_SIZE_MB, AUTO_PARTITIONING_BY_SIZE);
    }
    if (table.uniformPartitions().isPresent() && table.partitionAtKeys().isPresent()) {
      throw Refusal.invalid(
          "YDB takes one starting layout, %s or %s",
          RowTableProperties.UNIFORM_PARTITIONS, RowTableProperties.PARTITION_AT_KEYS);
    }
    validateBounds(laidOut(table));
    boolean column = table.rowDeletionColumn().isPresent();
    if (column != table.rowDeletionInterval().isPresent()
        || (!column && table.rowDeletionUnit().isPresent())) {
      throw Refusal.invalid(
          "a TTL needs both %s and %s",
          RowTableProperties.ROW_DELETION_COLUMN, RowTableProperties.ROW_DELETION_INTERVAL);
    }
  }

  private static void validateBounds(RowTableProperties table) {
    if (table.autoPartitioningMaxPartitionsCount().orElse(Long.MAX_VALUE)
        < AUTO_PARTITIONING_MIN_PARTITIONS_COUNT.resolvedIn(table)) {
      throw Refusal.invalid(
          "%s would be above %s",
          AUTO_PARTITIONING_MIN_PARTITIONS_COUNT, AUTO_PARTITIONING_MAX_PARTITIONS_COUNT);
    }
  }

  @Override
  public RowTableProperties withoutIdle(RowTableProperties table) {
    return AUTO_PARTITIONING_BY_SIZE.resolvedIn(table)
        ? table
        : SHAPE.edit(table).clear(AUTO_PARTITIONING_PARTITION_SIZE_MB).build();
  }

  /** A declaration with what YDB remembers of its starting layout in place of that. */
  private static RowTableProperties laidOut(RowTableProperties declared) {
    Draft<RowTableProperties> created = SHAPE.edit(declared);
    StartingLayouts.minimum(declared)
        .ifPresent(count -> created.set(AUTO_PARTITIONING_MIN_PARTITIONS_COUNT, count));
    StartingLayouts.SETTINGS.forEach(created::clear);
    return created.build();
  }

  @Override
  public RowTableProperties effective(RowTableProperties table) {
    return FamilyRules.super.effective(laidOut(table));
  }

  @Override
  public RowTableProperties outcome(RowTableProperties held, RowTableProperties declared) {
    Draft<RowTableProperties> meant = SHAPE.edit(laidOut(declared));
    // YDB switches partitioning by size on when it is given a size.
    declared
        .autoPartitioningPartitionSizeMb()
        .ifPresent(_ -> meant.set(AUTO_PARTITIONING_BY_SIZE, true));
    return FamilyRules.super.outcome(held, meant.build());
  }

  /** The mark of an unfinished rebuild is a difference, so that the next plan settles it. */
  @Override
  public boolean satisfies(RowTableProperties held, RowTableProperties declared) {
    return RebuildMarks.of(held).isEmpty() && FamilyRules.super.satisfies(held, declared);
  }

  /** Names only what changed, since a column table has a TTL and none of the other settings. */
  @Override
  public RowTableProperties nearest(RowTableProperties state, RowTableProperties earlier) {
    Draft<RowTableProperties> back = SHAPE.edit(earlier);
    ALTERABLE.stream().filter(setting -> setting.same(state, earlier)).forEach(back::clear);
    // YDB removes no maximum, so one that stays must make room for the earlier minimum.
    long least = AUTO_PARTITIONING_MIN_PARTITIONS_COUNT.resolvedIn(earlier);
    if (outcome(state, earlier).autoPartitioningMaxPartitionsCount().orElse(least) < least) {
      back.set(AUTO_PARTITIONING_MAX_PARTITIONS_COUNT, least);
    }
    return back.build();
  }

  @Override
  public Optional<Reason> irrecoverable(Change<RowTableProperties> change) {
    return TtlRules.deletions(
        change.before().flatMap(TtlRules::of), change.after().flatMap(TtlRules::of));
  }

  @Override
  public void check(Change<RowTableProperties> change, Capabilities target) {
    validateBounds(
        outcome(change.before().orElseGet(SHAPE::empty), change.after().orElseGet(SHAPE::empty)));
  }

  @Override
  public List<String> statements(Subject subject, Change<RowTableProperties> change) {
    return set(change).map(set -> Tables.alter(subject, set)).stream().toList();
  }

  /** {@code SET (...)}, unless nothing changes. */
  Optional<String> set(Change<RowTableProperties> change) {
    if (!(change instanceof Change.Alter<RowTableProperties>(var held, var declared))) {
      throw Refusal.invalid("settings come and go with what has them");
    }
    RowTableProperties before = effective(held);
    RowTableProperties after = outcome(held, declared);
    // Switching partitioning on resets the minimum and the size, so a change names the whole group.
    boolean repartitions = PARTITIONING.stream().anyMatch(setting -> !setting.same(before, after));
    List<Setting<RowTableProperties, ?>> named =
        Stream.concat(
                PARTITIONING.stream().filter(_ -> repartitions),
                INDEPENDENT.stream().filter(setting -> !setting.same(before, after)))
            .toList();
    return Optional.of(named)
        .filter(list -> !list.isEmpty())
        .map(list -> "SET (" + SHAPE.upperCaseYql(after, list) + ")");
  }

  @Override
  public Hazard hazard(Change<RowTableProperties> change) {
    return irrecoverable(change).isPresent()
        ? Hazard.behavioral("a TTL decides which rows YDB deletes, and deleted rows do not return")
        : Hazard.behavioral("changes how YDB splits the table and where it serves reads");
  }

  /** Counts a table that is not as YDB makes a new one. */
  @Override
  public long count(RowTableProperties table) {
    boolean laidOut =
        StartingLayouts.SETTINGS.stream().anyMatch(setting -> setting.in(table).isPresent());
    return laidOut || !same(SHAPE.only(table, ALTERABLE), SHAPE.empty()) ? 1 : 0;
  }
}
