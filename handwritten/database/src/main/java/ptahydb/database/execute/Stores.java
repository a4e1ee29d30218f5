package ptahydb.database.execute;

import static ptahydb.kernel.Reason.term;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.database.describe.ObjectReader;
import ptahydb.engine.family.changefeed.ChangefeedRules;
import ptahydb.engine.family.coordination.CoordinationRules;
import ptahydb.engine.family.external.DataSourceRules;
import ptahydb.engine.family.external.ExternalTableRules;
import ptahydb.engine.family.replication.ReplicationRules;
import ptahydb.engine.family.replication.TransferRules;
import ptahydb.engine.table.ColumnRules;
import ptahydb.engine.table.FamiliesRules;
import ptahydb.engine.table.IndexBuildRules;
import ptahydb.engine.table.IndexPropertiesRules;
import ptahydb.engine.table.IndexRules;
import ptahydb.engine.table.PlaceholderRules;
import ptahydb.engine.table.PropertiesRules;
import ptahydb.engine.table.RebuildRules;
import ptahydb.engine.table.TableRules;
import ptahydb.engine.table.TtlRules;
import ptahydb.generated.Placeholder;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Operation;

/** The procedure of every family that has operations. */
final class Stores {
  private final Map<FamilyRules<?>, Procedure<?>> byRules = new HashMap<>();
  final FollowerStore.Replications replications;

  Stores(Scheme scheme) {
    var rows = new RowChecks(scheme);
    add(TableRules.INSTANCE, new TableStore(scheme));
    add(ColumnRules.INSTANCE, new PartStore.Columns(scheme, rows));
    add(IndexRules.INSTANCE, new PartStore.Indexes(scheme, rows));
    add(IndexPropertiesRules.INSTANCE, new PartStore.IndexSettings(scheme));
    add(PropertiesRules.INSTANCE, new PartStore.Settings(scheme));
    add(FamiliesRules.INSTANCE, new PartStore.Families(scheme));
    add(ChangefeedRules.INSTANCE, new PartStore.Feeds(scheme));
    add(TtlRules.INSTANCE, new PartStore.Ttls(scheme));
    add(RebuildRules.INSTANCE, new RebuildProcedure(scheme, rows));
    add(IndexBuildRules.INSTANCE, new IndexBuildProcedure(scheme, rows));
    add(PlaceholderRules.INSTANCE, new Nothing());
    ObjectReader.ALL.forEach(
        reader -> byRules.put(reader.rules(), new StandaloneStore<>(scheme, reader)));
    // The families that take more than a read, their statements and a second read.
    replications = new FollowerStore.Replications(scheme);
    add(ReplicationRules.INSTANCE, replications);
    add(TransferRules.INSTANCE, new FollowerStore<>(scheme, TransferRules.INSTANCE));
    add(DataSourceRules.INSTANCE, new ExternalStore<>(scheme, DataSourceRules.INSTANCE));
    add(ExternalTableRules.INSTANCE, new ExternalStore<>(scheme, ExternalTableRules.INSTANCE));
    add(CoordinationRules.INSTANCE, new StandaloneStore.Nodes(scheme));
  }

  private <T> void add(FamilyRules<T> rules, Procedure<T> procedure) {
    byRules.put(rules, procedure);
  }

  @SuppressWarnings("unchecked") // Only add() writes the map, with a family's own record.
  <T> Procedure<T> of(FamilyRules<T> rules) {
    return (Procedure<T>)
        Optional.ofNullable(byRules.get(rules))
            .orElseThrow(() ->
                Refusal.invalid("no plan runs an operation on %s", term(rules.model().noun())));
  }

  private static final class Nothing implements Procedure<Placeholder> {
    @Override
    public Runnable prepare(Operation<Placeholder> operation) {
      return () -> {};
    }

    @Override
    public List<Supplier<WriteOutcome>> writes(Operation<Placeholder> operation) {
      return List.of();
    }
  }
}
