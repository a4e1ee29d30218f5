package ptahydb.engine.table;

import static ptahydb.kernel.Reason.name;

import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.engine.ReleaseLines;
import ptahydb.generated.Capability;
import ptahydb.generated.ColumnStorage;
import ptahydb.generated.RowTableProperties;
import ptahydb.generated.StoreKind;
import ptahydb.generated.TableColumn;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.ColumnType.Kind;

/** What makes a column table. All of it but the TTL is fixed when the table is created. */
public final class StorageRules implements FamilyRules<ColumnStorage> {
  public static final StorageRules INSTANCE = new StorageRules();

  private StorageRules() {}

  @Override
  public Model<ColumnStorage> model() {
    return ColumnStorage.MODEL;
  }

  @Override
  public void validate(Subject subject, ColumnStorage storage) {
    if (ColumnStorage.STORE.resolvedIn(storage) == StoreKind.ROW
        && !same(storage, ColumnStorage.SHAPE.empty())) {
      throw Refusal.invalid(
          "a hash key, a shard count and a tiered TTL are for a column table; declare its store as COLUMN");
    }
    storage.ttl().ifPresent(ttl -> TtlRules.INSTANCE.validate(subject, ttl));
  }

  /** Refuses what a column table does not take. */
  static void validateTable(YdbTable table) {
    RowTableProperties properties = table.properties();
    if (!table.families().columnFamilies().isEmpty()
        || Stream.concat(PropertiesRules.ALTERABLE.stream(), StartingLayouts.SETTINGS.stream())
            .anyMatch(s -> s.in(properties).isPresent())) {
      throw Refusal.unsupported(
          "a column table takes no row-table partitioning, read replicas, key bloom filter or column families");
    }
    if (table.storage().ttl().isPresent() && properties.rowDeletionColumn().isPresent()) {
      throw Refusal.invalid("declare either a tiered TTL or one that deletes rows, not both");
    }
    for (TableColumn column : table.columns()) {
      if (column.defaultValue().isPresent()
          || column.sequence().isPresent()
          || (!column.notNull() && table.key().contains(column.name()))) {
        throw Refusal.unsupported(
            "column %s: a column table takes no default, no Serial and no nullable key",
            name(column.name()));
      }
    }
    for (String column : table.storage().hashColumns()) {
      if (!table.key().contains(column)) {
        throw Refusal.unsupported("hash column %s is not in the primary key", name(column));
      }
    }
    TtlRules.of(table)
        .filter(ttl -> !ttl.column().equals(table.key().getFirst()))
        .ifPresent(ttl -> {
          throw Refusal.unsupported(
              "TTL column %s of a column table must be first in its key", name(ttl.column()));
        });
  }

  /** Refuses a new column of a column table whose type the target does not store there. */
  public static void requireType(TableColumn column, Capabilities target) {
    switch (column.type().kind()) {
      case BOOL -> requireType(column, target, Capability.COLUMN_TABLE_BOOL, Kind.UINT8);
      case INTERVAL ->
          requireType(column, target, Capability.COLUMN_TABLE_INTERVAL_AND_DYNUMBER, Kind.INT64);
      case DY_NUMBER ->
          requireType(column, target, Capability.COLUMN_TABLE_INTERVAL_AND_DYNUMBER, Kind.UTF8);
      default -> {}
    }
  }

  private static void requireType(
      TableColumn column, Capabilities target, Capability needed, Kind instead) {
    if (!ReleaseLines.has(target, needed)) {
      throw Refusal.unsupported(
          "column %s: %s in a column table requires target capability %s, unavailable on this ydb target; declare it as %s, use a row table or upgrade YDB",
          name(column.name()), column.type(), needed, ColumnType.of(instead));
    }
  }

  @Override
  public void check(Change<ColumnStorage> change, Capabilities target) {
    if (change instanceof Change.Alter<ColumnStorage>(var held, var declared)) {
      for (Setting<ColumnStorage, ?> setting :
          ColumnStorage.SHAPE.differing(effective(held), outcome(held, declared))) {
        if (setting.facts().alter() == Setting.Alter.REFUSE) {
          throw Refusal.unsupported(
              "changing %s requires an explicit data migration: YDB fixes a table's kind of storage, hash key and shard count when it creates the table",
              setting);
        }
      }
    }
  }

  @Override
  public Optional<Reason> irrecoverable(Change<ColumnStorage> change) {
    return TtlRules.deletions(
        change.before().flatMap(ColumnStorage::ttl), change.after().flatMap(ColumnStorage::ttl));
  }

  @Override
  public Hazard hazard(Change<ColumnStorage> change) {
    return Hazard.behavioral("changes where YDB keeps the table's rows, and for how long");
  }
}
