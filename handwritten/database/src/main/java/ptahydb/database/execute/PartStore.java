package ptahydb.database.execute;

import static ptahydb.kernel.Reason.name;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.database.describe.HeldTable;
import ptahydb.engine.family.changefeed.ChangefeedRules;
import ptahydb.engine.statement.Reading;
import ptahydb.engine.table.FamiliesRules;
import ptahydb.engine.table.IndexPropertiesRules;
import ptahydb.engine.table.IndexRules;
import ptahydb.engine.table.PropertiesRules;
import ptahydb.engine.table.Sequences;
import ptahydb.engine.table.Tables;
import ptahydb.engine.table.TtlRules;
import ptahydb.generated.Changefeeds;
import ptahydb.generated.ColumnFamilies;
import ptahydb.generated.IndexProperties;
import ptahydb.generated.RowTableProperties;
import ptahydb.generated.TableColumn;
import ptahydb.generated.TableTtl;
import ptahydb.generated.YdbIndex;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Reason;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.ydb.table.TableIndexDescription;

/** A part of a table that exists, around which the rest of the table must stay as it is. */
abstract class PartStore<T> extends ObjectStore<T> {
  PartStore(Scheme scheme) {
    super(scheme);
  }

  abstract Known<T> part(HeldTable held, Subject subject);

  abstract YdbTable rest(YdbTable table, String part);

  Optional<Reason> keptBy(HeldTable held, String part) {
    return Optional.empty();
  }

  @Override
  Reading<T> read(Subject subject) {
    HeldTable held = Procedure.present(scheme.table(subject.path()));
    return new Reading<>(
        part(held, subject),
        YdbTable.SHAPE.declared(rest(held.table(), subject.part())),
        keptBy(held, subject.part()));
  }

  static <T> Known<T> unlessGap(
      HeldTable held, FamilyRules<?> facet, Subject owner, Optional<T> value) {
    return held.whyUnknown(facet, owner).<Known<T>>map(Known.Unread::new).orElse(Known.of(value));
  }

  static YdbTable withoutIndex(YdbTable table, String name) {
    return Tables.with(
        table,
        YdbTable.INDEXES,
        table.indexes().stream().filter(index -> !index.name().equals(name)).toList());
  }

  static final class Columns extends PartStore<TableColumn> {
    private final RowChecks rows;

    Columns(Scheme scheme, RowChecks rows) {
      super(scheme);
      this.rows = rows;
    }

    @Override
    public void preflight(Operation<TableColumn> operation) {
      if (operation.change() instanceof Change.Create<TableColumn>(var column)) {
        rows.adding(operation.subject().path(), column);
      }
    }

    @Override
    Known<TableColumn> part(HeldTable held, Subject subject) {
      return Known.of(Tables.column(held.table(), subject.part()));
    }

    @Override
    YdbTable rest(YdbTable table, String column) {
      Map<String, String> placement = FamiliesRules.placement(table.families());
      placement.remove(column);
      return YdbTable.SHAPE
          .edit(table)
          .set(
              YdbTable.COLUMNS,
              table.columns().stream().filter(c -> !c.name().equals(column)).toList())
          .set(YdbTable.FAMILIES, FamiliesRules.placed(table.families(), placement))
          .build();
    }

    /** The description has the indexes that no model holds, and the model the local ones. */
    @Override
    Optional<Reason> keptBy(HeldTable held, String column) {
      if (held.table().key().contains(column)) {
        return Optional.of(Reason.of("it is in the key"));
      }
      if (TtlRules.of(held.table()).filter(ttl -> ttl.column().equals(column)).isPresent()) {
        return Optional.of(Reason.of("the TTL reads it"));
      }
      return Stream.concat(
              held.described().getIndexesList().stream()
                  .filter(index ->
                      index.getIndexColumnsList().contains(column)
                          || index.getDataColumnsList().contains(column))
                  .map(TableIndexDescription::getName),
              held.table().indexes().stream()
                  .filter(index -> index.columns().contains(column))
                  .map(YdbIndex::name))
          .findFirst()
          .map(index -> Reason.of("index %s reads it", name(index)));
    }

    @Override
    boolean unchanged(Operation<TableColumn> operation, TableColumn planned, TableColumn held) {
      return super.unchanged(operation, planned, held)
          && planned.sequence().equals(held.sequence());
    }

    /** A sequence is named by this session's database, whichever the plan's text names. */
    @Override
    public List<Supplier<WriteOutcome>> writes(Operation<TableColumn> operation) {
      Optional<TableColumn> here =
          operation.change().after().map(c -> Sequences.in(scheme.session().root(), c));
      return super.writes(
          new Operation<>(
              operation.rules(),
              operation.subject(),
              Change.between(operation.change().before(), here)));
    }
  }

  static final class Indexes extends PartStore<YdbIndex> {
    private final RowChecks rows;

    Indexes(Scheme scheme, RowChecks rows) {
      super(scheme);
      this.rows = rows;
    }

    @Override
    public void preflight(Operation<YdbIndex> operation) {
      if (operation.change() instanceof Change.Create<YdbIndex>(var index)) {
        rows.beforeIndex(operation.subject().path(), index);
      }
    }

    @Override
    Known<YdbIndex> part(HeldTable held, Subject subject) {
      Optional<YdbIndex> index = Tables.index(held.table(), subject.part());
      if (index.filter(IndexRules::building).isPresent()) {
        return new Known.Unread<>(Reason.of("it is still being built"));
      }
      return index.isEmpty()
              && held.described().getIndexesList().stream()
                  .anyMatch(i -> i.getName().equals(subject.part()))
          ? new Known.Unread<>(Reason.of("an index that no declaration can state has that name"))
          : Known.of(index);
    }

    @Override
    YdbTable rest(YdbTable table, String index) {
      return withoutIndex(table, index);
    }

    @Override
    Subject formerly(Operation<YdbIndex> operation) {
      return operation
          .change()
          .before()
          .map(held -> Subject.index(operation.subject().path(), held.name()))
          .orElse(operation.subject());
    }
  }

  static final class IndexSettings extends PartStore<IndexProperties> {
    IndexSettings(Scheme scheme) {
      super(scheme);
    }

    /** A table that an interrupted rebuild brings into place has its indexes' settings already. */
    @Override
    boolean unchanged(
        Operation<IndexProperties> operation, IndexProperties planned, IndexProperties held) {
      return super.unchanged(operation, planned, held)
          || operation.rules().satisfies(held, operation.change().after().orElseThrow());
    }

    @Override
    Known<IndexProperties> part(HeldTable held, Subject subject) {
      return unlessGap(
          held,
          IndexPropertiesRules.INSTANCE,
          subject,
          Tables.index(held.table(), subject.part()).map(YdbIndex::properties));
    }

    @Override
    YdbTable rest(YdbTable table, String index) {
      return withoutIndex(table, index);
    }
  }

  static final class Settings extends PartStore<RowTableProperties> {
    Settings(Scheme scheme) {
      super(scheme);
    }

    @Override
    Known<RowTableProperties> part(HeldTable held, Subject subject) {
      return unlessGap(
          held,
          PropertiesRules.INSTANCE,
          subject,
          Optional.of(
              RowTableProperties.SHAPE.only(held.table().properties(), PropertiesRules.ALTERABLE)));
    }

    @Override
    YdbTable rest(YdbTable table, String none) {
      return Tables.with(
          table,
          YdbTable.PROPERTIES,
          RowTableProperties.SHAPE.only(table.properties(), RowTableProperties.SHAPE.group("ttl")));
    }
  }

  static final class Families extends PartStore<ColumnFamilies> {
    Families(Scheme scheme) {
      super(scheme);
    }

    @Override
    Known<ColumnFamilies> part(HeldTable held, Subject subject) {
      return unlessGap(held, FamiliesRules.INSTANCE, subject, Optional.of(held.table().families()));
    }

    @Override
    YdbTable rest(YdbTable table, String none) {
      return Tables.with(table, YdbTable.FAMILIES, ColumnFamilies.SHAPE.empty());
    }
  }

  static final class Ttls extends PartStore<TableTtl> {
    Ttls(Scheme scheme) {
      super(scheme);
    }

    @Override
    Known<TableTtl> part(HeldTable held, Subject subject) {
      return unlessGap(held, PropertiesRules.INSTANCE, subject, TtlRules.of(held.table()));
    }

    @Override
    YdbTable rest(YdbTable table, String none) {
      return TtlRules.in(table, Optional.empty());
    }

    @Override
    boolean unchanged(Operation<TableTtl> operation, TableTtl planned, TableTtl held) {
      return planned.equals(held);
    }

    @Override
    public List<Supplier<WriteOutcome>> writes(Operation<TableTtl> operation) {
      if (operation.whyNoText().isEmpty()) {
        return super.writes(operation);
      }
      var request =
          NativeTables.ttlChange(
              scheme.absolute(operation.subject().path()),
              operation.change().after().orElseThrow());
      return List.of(() -> scheme.connection().alterTable(request));
    }
  }

  static final class Feeds extends PartStore<Changefeeds> {
    Feeds(Scheme scheme) {
      super(scheme);
    }

    @Override
    Known<Changefeeds> part(HeldTable held, Subject subject) {
      return unlessGap(held, ChangefeedRules.INSTANCE, subject, Optional.of(held.changefeeds()));
    }

    @Override
    YdbTable rest(YdbTable table, String none) {
      return table;
    }
  }
}
