package ptahydb.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import ptahydb.sandbox.core.Release;
import tech.ydb.common.transaction.TxMode;
import tech.ydb.core.StatusCode;
import tech.ydb.core.auth.StaticCredentials;
import tech.ydb.core.grpc.GrpcTransport;
import tech.ydb.query.QueryClient;
import tech.ydb.query.QuerySession;
import tech.ydb.query.QueryTransaction;
import tech.ydb.query.tools.QueryReader;
import tech.ydb.scheme.SchemeClient;
import tech.ydb.table.Session;
import tech.ydb.table.TableClient;
import tech.ydb.table.description.TableDescription;
import tech.ydb.table.query.Params;
import tech.ydb.table.result.ResultSetReader;
import tech.ydb.table.settings.AlterTableSettings;
import tech.ydb.table.transaction.TxControl;
import tech.ydb.table.values.ListValue;
import tech.ydb.table.values.PrimitiveType;
import tech.ydb.table.values.PrimitiveValue;
import tech.ydb.table.values.StructValue;
import tech.ydb.topic.TopicClient;
import tech.ydb.topic.description.Consumer;
import tech.ydb.topic.read.SyncReader;
import tech.ydb.topic.settings.CreateTopicSettings;
import tech.ydb.topic.settings.ReaderSettings;
import tech.ydb.topic.settings.TopicReadSettings;
import tech.ydb.topic.settings.WriterSettings;
import tech.ydb.topic.write.AsyncWriter;
import tech.ydb.topic.write.Message;
import tech.ydb.topic.write.WriteAck;

/** YDB's own Java clients, unchanged, through discovery and with a login. */
@Timeout(60)
class OfficialClientsTest {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  @AutoClose private static Sandbox sandbox;
  @AutoClose private static GrpcTransport transport;

  @BeforeAll
  static void connect() throws IOException {
    sandbox =
        new Sandbox(
            new Sandbox.Options(
                0, Release.of(Client.NEWEST, Map.of()), Duration.ZERO, Map.of("ann", "right")));
    transport =
        GrpcTransport.forHost("127.0.0.1", sandbox.port(), "/local")
            .withAuthProvider(new StaticCredentials("ann", "right"))
            .build();
  }

  @Test
  void scheme() {
    try (SchemeClient scheme = SchemeClient.newClient(transport).build()) {
      scheme.makeDirectories("/local/dirs/inner").join().expectSuccess();

      assertThat(scheme.listDirectory("/local").join().getValue().getEntryChildren())
          .extracting("name")
          .contains(".sys", "dirs");
      assertThat(scheme.describePath("/local/dirs").join().getValue().getEntry().getOwner())
          .isEqualTo("ann");
      assertThat(scheme.removeDirectory("/local/dirs").join().getCode())
          .isEqualTo(StatusCode.SCHEME_ERROR);
      scheme.removeDirectory("/local/dirs/inner").join().expectSuccess();
      assertThat(scheme.describePath("/local/dirs/inner").join().getStatus().getCode())
          .isEqualTo(StatusCode.SCHEME_ERROR);
    }
  }

  @Test
  void table() {
    try (TableClient tables = TableClient.newClient(transport).build();
        Session session = tables.createSession(PATIENCE).join().getValue()) {
      var declared =
          TableDescription.newBuilder()
              .addNonnullColumn("id", PrimitiveType.Uint64)
              .addNullableColumn("name", PrimitiveType.Text)
              .setPrimaryKey("id")
              .addGlobalIndex("by_name", List.of("name"));
      session.createTable("/local/people", declared.build()).join().expectSuccess();
      session
          .alterTable(
              "/local/people",
              new AlterTableSettings().addNullableColumn("born", PrimitiveType.Date))
          .join()
          .expectSuccess();
      ResultSetReader rows =
          session
              .executeDataQuery(
                  "DECLARE $name AS Utf8; UPSERT INTO people (id, name) VALUES (1, $name); SELECT name FROM people VIEW by_name",
                  TxControl.serializableRw(),
                  Params.of("$name", PrimitiveValue.newText("Ann")))
              .join()
              .getValue()
              .getResultSet(0);
      TableDescription described = session.describeTable("/local/people").join().getValue();

      assertThat(rows.next()).isTrue();
      assertThat(rows.getColumn("name").getText()).isEqualTo("Ann");
      assertThat(described.getColumns()).extracting("name").containsExactly("id", "name", "born");
      assertThat(described.getIndexes()).extracting("name").containsExactly("by_name");
      session.dropTable("/local/people").join().expectSuccess();
    }
  }

  @Test
  void query() {
    var rows =
        ListValue.of(
            IntStream.range(0, 1_200)
                .mapToObj(id -> StructValue.of("id", PrimitiveValue.newInt32(id)))
                .toArray(StructValue[]::new));
    try (QueryClient queries = QueryClient.newClient(transport).build();
        QuerySession session = queries.createSession(PATIENCE).join().getValue()) {
      session
          .createQuery("CREATE TABLE many (id Int32, PRIMARY KEY (id))", TxMode.NONE)
          .execute()
          .join()
          .getStatus()
          .expectSuccess();
      QueryTransaction transaction =
          session.beginTransaction(TxMode.SERIALIZABLE_RW).join().getValue();
      transaction
          .createQuery(
              "DECLARE $rows AS List<Struct<id: Int32>>; INSERT INTO many SELECT * FROM AS_TABLE($rows)",
              Params.of("$rows", rows))
          .execute()
          .join()
          .getStatus()
          .expectSuccess();
      transaction.commit().join().getStatus().expectSuccess();

      QueryReader read =
          QueryReader.readFrom(session.createQuery("SELECT id FROM many", TxMode.SNAPSHOT_RO))
              .join()
              .getValue();
      assertThat(read.getResultSet(0).getRowCount()).isEqualTo(1_200);
    }
  }

  @Test
  void topic() throws Exception {
    try (TopicClient topics = TopicClient.newClient(transport).build()) {
      topics
          .createTopic(
              "events",
              CreateTopicSettings.newBuilder()
                  .addConsumer(Consumer.newBuilder().setName("audit").build())
                  .build())
          .join()
          .expectSuccess();
      AsyncWriter writer =
          topics.createAsyncWriter(
              WriterSettings.newBuilder().setTopicPath("events").setProducerId("p").build());
      writer.init().join();
      for (String text : List.of("one", "two")) {
        assertThat(writer.send(Message.of(text.getBytes(UTF_8))).join().getState())
            .isEqualTo(WriteAck.State.WRITTEN);
      }
      writer.shutdown().join();

      assertThat(topics.describeTopic("events").join().getValue().getConsumers())
          .extracting("name")
          .containsExactly("audit");
      assertThat(List.of(readOne(topics), readOne(topics))).containsExactly("one", "two");
    }
  }

  /** Reads and commits one message with a reader of its own. */
  private static String readOne(TopicClient topics) throws InterruptedException {
    SyncReader reader =
        topics.createSyncReader(
            ReaderSettings.newBuilder()
                .setConsumerName("audit")
                .addTopic(TopicReadSettings.newBuilder().setPath("events").build())
                .build());
    reader.initAndWait();
    var message = reader.receive();
    message.commit().join();
    reader.shutdown();
    return new String(message.getData(), UTF_8);
  }
}
