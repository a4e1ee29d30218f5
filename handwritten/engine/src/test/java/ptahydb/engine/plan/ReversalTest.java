package ptahydb.engine.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.engine.Families;
import ptahydb.engine.family.topic.TopicRules;
import ptahydb.engine.table.PropertiesRules;
import ptahydb.generated.Identity;
import ptahydb.generated.RowTableProperties;
import ptahydb.generated.Topic;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Reversal;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Json;

/** The way back from an alteration, for values written as their payloads are. */
class ReversalTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '#',
      textBlock =
          """
          topic | {'retention_period':'PT1H'} | {} | Interval('PT1H') |
          topic | {} | {'min_active_partitions':3} | | min_active_partitions
          topic | {} | {'auto_partitioning_strategy':'scale_up'} | 'paused' | auto_partitioning_strategy
          topic | {'consumers':{'a':{}}} | {} | ADD CONSUMER `a` | position is lost
          coordination-node | {} | {'self_check_period':'PT2S'} | SET (self_check_period = Interval('PT1S')) |
          row-table-properties | {} | {'read_replicas_settings':'ANY_AZ:2'} | SET (READ_REPLICAS_SETTINGS = "PER_AZ:0") |
          row-table-properties | {'auto_partitioning_partition_size_mb':9} | {'auto_partitioning_by_size':'DISABLED'} | BY_SIZE = ENABLED, AUTO_PARTITIONING_PARTITION_SIZE_MB = 9 |
          row-table-properties | {} | {'auto_partitioning_max_partitions_count':5} | | auto_partitioning_max_partitions_count
          index-properties | {'auto_partitioning_min_partitions_count':8} | {'auto_partitioning_min_partitions_count':2,'auto_partitioning_max_partitions_count':5} | MIN_PARTITIONS_COUNT = 8, AUTO_PARTITIONING_MAX_PARTITIONS_COUNT = 8 | auto_partitioning_max_partitions_count
          column-families | {} | {'column_families':{'default':{'compression':'lz4'}}} | SET COMPRESSION 'off' |
          column-families | {} | {'column_families':{'f':{'fields':['a']}}} | SET FAMILY `default` | column_families
          column-families | {} | {'column_families':{'default':{'cache_mode':'in_memory'}}} | SET CACHE_MODE 'regular' |
          topic | {} | {'min_active_partitions':3,'consumers':{'a':{}}} | DROP CONSUMER `a` | position is lost
          """)
  void goesBackAsFarAsYdbCanAndSaysWhatStays(
      String model, String held, String declared, String statement, String limit) {
    check(
        Families.ofKind(Identity.ID + "/" + model).orElseThrow(), held, declared, statement, limit);
  }

  private static <T> void check(
      FamilyRules<T> rules, String held, String declared, String statement, String limit) {
    Reversal<T> reversal =
        Reversal.of(rules, new Change.Alter<>(value(rules, held), value(rules, declared)));
    var subject = new Subject(rules.model().ownerKind(), SchemePath.of("t"), "i");
    Optional<Operation<T>> back =
        reversal.change().map(change -> new Operation<>(rules, subject, change));
    back.ifPresent(operation -> operation.check(YqlTables.TARGET));
    if (statement == null) {
      assertThat(back).isEmpty();
    } else {
      assertThat(back.orElseThrow().statements().getFirst()).contains(statement);
    }
    if (limit == null) {
      assertThat(reversal.limits()).isEmpty();
    } else {
      assertThat(reversal.limits().toString()).contains(limit);
    }
  }

  private static <T> T value(FamilyRules<T> rules, String json) {
    return Binder.bind(rules.model().shape(), Json.read(json.replace('\'', '"').getBytes(UTF_8)));
  }

  @Test
  void aCreationAndADropUndoEachOtherWithoutTheMessages() {
    Topic topic = value(TopicRules.INSTANCE, "{'retention_period':'PT1H'}");
    Reversal<Topic> ofDrop = Reversal.of(TopicRules.INSTANCE, new Change.Drop<>(topic));
    assertThat(ofDrop.left()).isEmpty();
    assertThat(ofDrop.change()).contains(new Change.Create<>(topic));
    assertThat(ofDrop.limits().toString()).contains("messages");
    Reversal<Topic> ofCreation = Reversal.of(TopicRules.INSTANCE, new Change.Create<>(topic));
    assertThat(ofCreation.change()).contains(new Change.Drop<>(ofCreation.left().orElseThrow()));
  }

  @ParameterizedTest
  @CsvSource({"P1D, , 0", "P1D, P2D, 0", "P2D, P1D, 1", ", P1D, 1"})
  void aTtlLimitsTheWayBackOnlyWhereItDeletesSooner(String held, String declared, int limits) {
    var change = new Change.Alter<>(expiring(held), expiring(declared));

    assertThat(Reversal.of(PropertiesRules.INSTANCE, change).limits()).hasSize(limits);
  }

  private static RowTableProperties expiring(String interval) {
    return interval == null
        ? RowTableProperties.SHAPE.empty()
        : value(
            PropertiesRules.INSTANCE,
            "{'row_deletion_column':'at','row_deletion_interval':'" + interval + "'}");
  }

  @Test
  void autoPartitioningThatStaysIsOneLimit() {
    Topic scaling =
        value(
            TopicRules.INSTANCE,
            "{'auto_partitioning_strategy':'scale_up','max_active_partitions':5}");

    assertThat(
            Reversal.of(TopicRules.INSTANCE, new Change.Alter<>(Topic.SHAPE.empty(), scaling))
                .limits())
        .hasSize(1);
  }

  @Test
  void undoingATtlStatesNoSettingThatAColumnTableLacks() {
    RowTableProperties expiring =
        value(
            PropertiesRules.INSTANCE, "{'row_deletion_column':'at','row_deletion_interval':'P1D'}");
    var reversal =
        Reversal.of(
            PropertiesRules.INSTANCE,
            new Change.Alter<>(RowTableProperties.SHAPE.empty(), expiring));
    assertThat(reversal.change().flatMap(Change::after)).contains(RowTableProperties.SHAPE.empty());
    assertThat(reversal.limits().toString()).contains("do not return");
  }
}
