package ptahydb.engine;

import java.util.List;
import java.util.Optional;
import ptahydb.engine.family.changefeed.ChangefeedRules;
import ptahydb.engine.family.coordination.CoordinationRules;
import ptahydb.engine.family.external.DataSourceRules;
import ptahydb.engine.family.external.ExternalTableRules;
import ptahydb.engine.family.replication.ReplicationRules;
import ptahydb.engine.family.replication.TransferRules;
import ptahydb.engine.family.secret.SecretRules;
import ptahydb.engine.family.streaming.StreamingRules;
import ptahydb.engine.family.topic.TopicRules;
import ptahydb.engine.family.workload.ClassifierRules;
import ptahydb.engine.family.workload.PoolRules;
import ptahydb.engine.table.ColumnPropertiesRules;
import ptahydb.engine.table.ColumnRules;
import ptahydb.engine.table.FamiliesRules;
import ptahydb.engine.table.IndexBuildRules;
import ptahydb.engine.table.IndexPropertiesRules;
import ptahydb.engine.table.IndexRules;
import ptahydb.engine.table.PlaceholderRules;
import ptahydb.engine.table.PropertiesRules;
import ptahydb.engine.table.RebuildRules;
import ptahydb.engine.table.RemainderRules;
import ptahydb.engine.table.SpecialIndexesRules;
import ptahydb.engine.table.StorageRules;
import ptahydb.engine.table.TableRules;
import ptahydb.engine.table.TtlRules;
import ptahydb.kernel.model.Model.Placement;
import ptahydb.kernel.plan.FamilyRules;

/** The rules of every model. Standalone objects are created in this order. */
public final class Families {
  public static final List<FamilyRules<?>> ALL =
      List.of(
          TableRules.INSTANCE,
          ColumnRules.INSTANCE,
          IndexRules.INSTANCE,
          PropertiesRules.INSTANCE,
          FamiliesRules.INSTANCE,
          StorageRules.INSTANCE,
          SpecialIndexesRules.INSTANCE,
          ChangefeedRules.INSTANCE,
          RemainderRules.OF_TABLE,
          RemainderRules.OF_OBJECT,
          ColumnPropertiesRules.INSTANCE,
          IndexPropertiesRules.INSTANCE,
          TtlRules.INSTANCE,
          RebuildRules.INSTANCE,
          IndexBuildRules.INSTANCE,
          PlaceholderRules.INSTANCE,
          TopicRules.INSTANCE,
          CoordinationRules.INSTANCE,
          SecretRules.INSTANCE,
          DataSourceRules.INSTANCE,
          ExternalTableRules.INSTANCE,
          // The rest look at the steps of the families before them.
          ReplicationRules.INSTANCE,
          TransferRules.INSTANCE,
          PoolRules.INSTANCE,
          ClassifierRules.INSTANCE,
          StreamingRules.INSTANCE);

  private Families() {}

  public static List<FamilyRules<?>> placed(Placement placement) {
    return ALL.stream().filter(rules -> rules.model().placement() == placement).toList();
  }

  /** The standalone objects that a source can declare. */
  public static List<FamilyRules<?>> objects() {
    return ALL.stream().filter(rules -> rules.model().scope().isPresent()).toList();
  }

  /** The families of which the host holds desired and observed values. */
  public static List<FamilyRules<?>> stateful() {
    return ALL.stream().filter(rules -> rules.model().placement() != Placement.STEP).toList();
  }

  /** The families that every plan looks at, changed or not. */
  public static List<FamilyRules<?>> assessedUnchanged() {
    return ALL.stream().filter(FamilyRules::assessedUnchanged).toList();
  }

  /** The families of a placement that the comparison of another family looks at. */
  public static List<FamilyRules<?>> consulted(Placement placement) {
    return placed(placement).stream()
        .filter(one -> ALL.stream().anyMatch(rules -> rules.consults().contains(one)))
        .toList();
  }

  public static Optional<FamilyRules<?>> ofKind(String kind) {
    return ALL.stream().filter(rules -> rules.model().kind().equals(kind)).findAny();
  }

  /** Whether subjects of a kind have a name in the database, and take no path. */
  public static boolean isDatabaseWide(String kind) {
    return ofKind(kind).filter(rules -> rules.model().isDatabaseWide()).isPresent();
  }
}
