package ptahydb.database.describe;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.TextFormat;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.database.connection.Address;
import ptahydb.database.session.Session;
import ptahydb.database.session.Sessions;
import ptahydb.database.testing.ImpatientClock;
import ptahydb.database.testing.ScriptedServer;
import ptahydb.engine.family.changefeed.ChangefeedRules;
import ptahydb.engine.family.replication.ReplicationRules;
import ptahydb.generated.AsyncReplication;
import ptahydb.generated.Changefeed;
import ptahydb.generated.Changefeeds;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.Reversal;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.ydb.table.DescribeTableResult;
import ptahydb.wire.ydb.topic.DescribeTopicResult;

/** Descriptions of changefeeds and replications that the sandbox never gives. */
class StreamDescriptionsTest {
  private static final SchemePath PATH = SchemePath.of("t");
  private static final String BINDING =
      "state: STATE_ENABLED attributes {key: '__async_replication' value: '{%s}'}";

  private static HeldTable table(String feed, String topic) throws IOException {
    var described =
        TextFormat.parse(
            "columns {name: 'id' type {type_id: UTF8}} primary_key: 'id' changefeeds {name: 'f' mode: MODE_UPDATES format: FORMAT_JSON "
                + feed
                + "}",
            DescribeTableResult.class);
    var stream = TextFormat.parse(topic, DescribeTopicResult.class);
    return ((Known.Present<HeldTable>)
            TableDescriptions.rowTable(PATH, described, _ -> Optional.of(stream)))
        .value();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '#',
      textBlock =
          """
          state: STATE_ENABLED aws_region: 'x'                           | ##
          state: STATE_ENABLED attributes {key: 'a' value: 'b'}          | ##
          state: STATE_ENABLED resolved_timestamps_interval {nanos: 5}   | ##
          state: STATE_ENABLED | consumers {name: 'c' supported_codecs {codecs: 10001}}
          state: STATE_ENABLED | consumers {name: 'c' attributes {key: 'team' value: 'x'}}
          """)
  void whatNoDeclarationStatesLeavesTheChangefeedsUnknown(String feed, String topic)
      throws IOException {
    assertThat(table(feed, topic).whyUnknown(ChangefeedRules.INSTANCE, Subject.table(PATH)))
        .isPresent();
  }

  @Test
  void aBindingCountsOnlyWhole() throws IOException {
    String whole =
        BINDING.formatted(
            "\"path\":\"/db/copy\",\"id\":\"1\",\"supports_topic_autopartitioning\":false");
    Changefeeds held = table(whole, "").changefeeds();
    assertThat(held.changefeeds().getFirst().replica()).contains("/db/copy");
    assertThat(ChangefeedRules.INSTANCE.satisfies(held, ChangefeedRules.NONE)).isTrue();
    assertThat(ChangefeedRules.INSTANCE.whyUndecided(held, Changefeeds.SHAPE.declared(held)))
        .isPresent();
    for (String broken :
        List.of(
            whole.replace("\"1\"", "\"01\""),
            whole.replace("/db", "db"),
            whole.replace("false", "false,\"more\":1"),
            BINDING.formatted("?"))) {
      assertThat(table(broken, "").gaps()).as(broken).hasSize(1);
    }
  }

  @Test
  void aScanShowsBeforeItsProgressAndATablesOwnPartitionsAreNoOption() throws IOException {
    Changefeed feed =
        table("state: STATE_INITIAL_SCAN", "partitioning_settings {min_active_partitions: 4}")
            .changefeeds()
            .changefeeds()
            .getFirst();
    assertThat(feed.initialScan()).contains(true);
    assertThat(feed.topicMinActivePartitions()).isEmpty();
  }

  @Test
  void aDisabledChangefeedRestartsUnlessItIsDeclaredSoAndIsNeverAddedBack() throws IOException {
    var rules = ChangefeedRules.INSTANCE;
    Changefeeds disabled = table("state: STATE_DISABLED", "").changefeeds();
    Changefeeds enabled = table("state: STATE_ENABLED", "").changefeeds();
    assertThat(rules.satisfies(disabled, rules.declared(disabled))).isTrue();
    assertThat(rules.statements(Subject.table(PATH), new Change.Alter<>(disabled, enabled)))
        .hasSize(2);
    assertThat(Reversal.of(rules, new Change.Alter<>(disabled, ChangefeedRules.NONE)).change())
        .isEmpty();
  }

  @Test
  void withoutTheReplicationServiceAReplicationIsUnread() {
    try (var server = new ScriptedServer();
        var sessions = new Sessions(Map.of(), new ImpatientClock())) {
      server.reportVersion("26.2.1.14");
      Session session = sessions.get(sessions.open(Address.parse(server.address())));
      assertThat(
              ObjectReader.of(ReplicationRules.INSTANCE)
                  .read(session, Subject.object(AsyncReplication.MODEL.kind(), PATH)))
          .get()
          .asString()
          .contains("does not offer the replication service");
    }
  }
}
