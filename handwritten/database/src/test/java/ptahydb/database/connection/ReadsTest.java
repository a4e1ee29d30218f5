package ptahydb.database.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ptahydb.database.testing.ScriptedServer.SCHEME;
import static ptahydb.database.testing.ScriptedServer.TABLE;

import com.google.protobuf.UnknownFieldSet;
import io.grpc.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.database.testing.ScriptedServer;
import ptahydb.database.testing.ScriptedServer.Call;
import ptahydb.kernel.Refusal;
import ptahydb.wire.ydb.scheme.Entry;
import ptahydb.wire.ydb.scheme.ListDirectoryResult;
import ptahydb.wire.ydb.table.ColumnFamily;
import ptahydb.wire.ydb.table.DescribeTableRequest;
import ptahydb.wire.ydb.table.DescribeTableResult;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.YdbIssueMessage.IssueMessage;

class ReadsTest {
  private static final String LIST = SCHEME + "ListDirectory";
  private static final String DESCRIBE = TABLE + "DescribeTable";

  @AutoClose private final ScriptedServer server = new ScriptedServer();
  @AutoClose private final Connection connection = server.connect();

  @Test
  void passingFailuresAreWaitedOut() {
    var listing = ListDirectoryResult.newBuilder().addChildren(Entry.newBuilder().setName("t"));
    var answers =
        new ConcurrentLinkedQueue<>(
            List.<Consumer<Call>>of(
                call -> call.answer(StatusCode.OVERLOADED),
                call -> call.answer(StatusCode.UNAVAILABLE),
                call -> call.end(Status.UNAVAILABLE),
                call -> call.succeed(listing)));
    server.on(LIST, call -> answers.remove().accept(call));

    assertThat(connection.listDirectory("/local")).contains(listing.build());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          OVERLOADED     | 7 | cannot list the directory "/local": YDB answered OVERLOADED
          NOT_FOUND      | 1 | cannot list the directory "/local": YDB answered NOT_FOUND
          INTERNAL_ERROR | 1 | cannot list the directory "/local": YDB answered INTERNAL_ERROR
          UNAUTHORIZED   | 1 | this user may not list the directory "/local" (UNAUTHORIZED); grant it the right
          """)
  void failedReadIsRefusedAndNeverEmpty(StatusCode status, int attempts, String reason) {
    server.on(
        LIST, call -> call.answer(status, IssueMessage.newBuilder().setMessage("canary").build()));

    assertThatThrownBy(() -> connection.listDirectory("/local"))
        .isInstanceOf(Refusal.class)
        .hasMessage(reason);
    assertThat(server.calls(LIST)).hasSize(attempts);
  }

  @Test
  void successWithoutItsResultIsNotAnEmptyDirectory() {
    server.on(LIST, call -> call.answer(StatusCode.SUCCESS));

    assertThatThrownBy(() -> connection.listDirectory("/local"))
        .hasMessageContaining("broken or incomplete");
  }

  @Test
  void sixtyFourReadsAreInFlightAtOnce() throws Exception {
    int reads = 64;
    var arrived = new AtomicInteger();
    server.on(
        DESCRIBE,
        _ -> {
          if (arrived.incrementAndGet() == reads) {
            server.calls(DESCRIBE).forEach(ReadsTest::describeByPath);
          }
        });

    List<Future<String>> names = new ArrayList<>();
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < reads; i++) {
        String path = "/local/t" + i;
        names.add(
            threads.submit(() -> connection.describeTable(path).orElseThrow().getSelf().getName()));
      }
    }

    for (int i = 0; i < reads; i++) {
      assertThat(names.get(i).get()).isEqualTo("/local/t" + i);
    }
    assertThat(server.calls(TABLE + "CreateSession")).hasSize(1);
  }

  private static void describeByPath(Call call) {
    String path = call.request(DescribeTableRequest.parser()).getPath();
    call.succeed(DescribeTableResult.newBuilder().setSelf(Entry.newBuilder().setName(path)));
  }

  @Test
  void interruptionEndsTheReadOnBothSides() {
    var received = new CompletableFuture<Call>();
    var failure = new CompletableFuture<Refusal>();
    server.on(LIST, received::complete);
    Thread reader =
        Thread.startVirtualThread(() -> {
          try {
            var _ = connection.listDirectory("/local");
          } catch (Refusal refusal) {
            failure.complete(refusal);
          }
        });

    Call call = received.join();
    reader.interrupt();

    assertThat(failure.join()).hasMessageEndingWith("the call was cancelled");
    call.cancelled().join();
  }

  @Test
  void unrecognizedFieldsAndValuesAreFoundAtAnyDepth() {
    var level = UnknownFieldSet.Field.newBuilder().addVarint(3).build();
    var family =
        ColumnFamily.newBuilder()
            .setUnknownFields(UnknownFieldSet.newBuilder().addField(5, level).build());
    var known =
        DescribeTableResult.newBuilder()
            .putAttributes("k", "v")
            .addColumnFamilies(ColumnFamily.newBuilder().setName("default"))
            .build();
    server.on(DESCRIBE, call -> call.succeed(known.toBuilder().addColumnFamilies(family)));

    assertThat(Unrecognized.in(known)).isEmpty();
    assertThat(Unrecognized.in(connection.describeTable("/local/t").orElseThrow()))
        .get()
        .hasToString("field 5 of Ydb.Table.ColumnFamily");
    assertThat(
            Unrecognized.in(known.toBuilder().setSelf(Entry.newBuilder().setTypeValue(99)).build()))
        .get()
        .hasToString("value 99 of Ydb.Scheme.Entry.type");
  }
}
