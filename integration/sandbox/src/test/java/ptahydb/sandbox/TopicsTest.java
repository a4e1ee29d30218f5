package ptahydb.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static ptahydb.sandbox.Client.message;

import com.google.protobuf.UnknownFieldSet;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tech.ydb.proto.topic.YdbTopic;
import tech.ydb.proto.topic.YdbTopic.DescribeTopicRequest;
import tech.ydb.proto.topic.YdbTopic.DescribeTopicResult;
import tech.ydb.proto.topic.v1.TopicServiceGrpc;

class TopicsTest {
  @AutoClose private final Client client = new Client();

  @Test
  void aNewTopicHasTheServersDefaults() {
    client.run(
        "CREATE TOPIC t WITH (max_active_partitions = 5, retention_storage_mb = 9, supported_codecs = 'raw,kafka_batch')");

    assertThat(describe("t").toBuilder().clearSelf().clearAttributes().build())
        .isEqualTo(
            message(
                DescribeTopicResult.class,
                """
                partitioning_settings { min_active_partitions: 1 max_active_partitions: 1
                  auto_partitioning_settings { strategy: AUTO_PARTITIONING_STRATEGY_DISABLED
                    partition_write_speed { stabilization_window { seconds: 300 } up_utilization_percent: 80 down_utilization_percent: 20 } } }
                partitions { active: true }
                retention_period { seconds: 86400 }
                partition_write_speed_bytes_per_second: 1048576
                partition_write_burst_bytes: 1048576
                """));
  }

  @Test
  void defaultsDependOnHowTheTopicWasMade() {
    String settings =
        "(auto_partitioning_strategy = 'scale_up', partition_write_speed_bytes_per_second = 2097152)";
    client.run(
        "CREATE TOPIC made WITH " + settings,
        "CREATE TOPIC changed",
        "ALTER TOPIC changed SET " + settings);

    assertThat(List.of(describe("made"), describe("changed")))
        .extracting(topic ->
            topic
                    .getPartitioningSettings()
                    .getAutoPartitioningSettings()
                    .getPartitionWriteSpeed()
                    .getUpUtilizationPercent()
                + " "
                + topic.getPartitionWriteBurstBytes())
        .containsExactly("90 2097152", "80 1048576");
  }

  @Test
  void consumersKeepTheOrderTheyWereAddedIn() {
    client.run(
        "CREATE TOPIC `app/t` (CONSUMER z WITH (important = true), CONSUMER gone)",
        """
        PRAGMA TablePathPrefix('/local/app');
        ALTER TOPIC t DROP CONSUMER gone, ALTER CONSUMER z SET (supported_codecs = 'RAW, zstd'),
          ADD CONSUMER a WITH (read_from = Timestamp('1970-01-01T00:01:00.5Z'), availability_period = Interval('PT2H'))
        """);

    assertThat(describe("app/t").getConsumersList())
        .map(consumer ->
            consumer.toBuilder()
                .clearAttributes()
                .setUnknownFields(UnknownFieldSet.getDefaultInstance())
                .build())
        .containsExactly(
            message(
                YdbTopic.Consumer.class,
                "name: 'z' important: true read_from {} supported_codecs { codecs: [1, 4] }"),
            message(
                YdbTopic.Consumer.class,
                "name: 'a' read_from { seconds: 60 } availability_period { seconds: 7200 }"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          CREATE TOPIC t => path exist
          DROP TOPIC none => SCHEME_ERROR
          DROP TABLE t => Cannot find table
          ALTER TOPIC t SET (min_active_partitions = 1) => Invalid total groups count specified
          ALTER TOPIC t SET (min_active_partitions = 9) => Invalid total partition count specified
          ALTER TOPIC t SET (auto_partitioning_strategy = 'disabled') => Can't disable auto partitioning.
          ALTER TOPIC t SET (colour = 1) => knows no setting colour
          ALTER TOPIC t ADD CONSUMER c => ALREADY_EXISTS Duplicate consumer name
          ALTER TOPIC t DROP CONSUMER none => NOT_FOUND
          ALTER TOPIC t ALTER CONSUMER c SET (supported_codecs = '') => unknown codec found or codecs list is malformed
          ALTER TOPIC t ALTER CONSUMER c SET (important = true, availability_period = Interval('PT1H')) => mutually exclusive
          """)
  void refusesAndKeepsTheTopic(String query, String cause) {
    client.run(
        "CREATE TOPIC t (CONSUMER c) WITH (min_active_partitions = 2, auto_partitioning_strategy = 'paused')");
    DescribeTopicResult before = describe("t");

    assertThat(client.attempt(query)).contains(cause);
    assertThat(describe("t")).isEqualTo(before);
  }

  private DescribeTopicResult describe(String path) {
    var request = DescribeTopicRequest.newBuilder().setPath(path).build();
    return Client.result(
        TopicServiceGrpc.newBlockingStub(client.channel).describeTopic(request).getOperation(),
        DescribeTopicResult.class);
  }
}
