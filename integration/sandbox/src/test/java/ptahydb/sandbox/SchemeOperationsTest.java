package ptahydb.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tech.ydb.proto.OperationProtos.CancelOperationRequest;
import tech.ydb.proto.OperationProtos.GetOperationRequest;
import tech.ydb.proto.OperationProtos.ListOperationsRequest;
import tech.ydb.proto.OperationProtos.ListOperationsResponse;
import tech.ydb.proto.OperationProtos.Operation;
import tech.ydb.proto.operation.v1.OperationServiceGrpc;
import tech.ydb.proto.table.YdbTable.DropTableRequest;

class SchemeOperationsTest {
  private static final Duration HOUR = Duration.ofHours(1);
  private static final String ADD_INDEX = "ALTER TABLE t ADD INDEX by_n GLOBAL ON (n)";

  @AutoClose private final Client client = new Client();
  private final Controls controls = client.sandbox.controls();
  private final OperationServiceGrpc.OperationServiceBlockingStub operations =
      OperationServiceGrpc.newBlockingStub(client.channel);

  @BeforeEach
  void createTable() {
    client.run("CREATE TABLE t (id Int32, n Int32, PRIMARY KEY (id))");
  }

  @Test
  void theQuotaRefusesInEachServicesOwnWayUntilItsPeriodEnds() {
    controls.limitSchemeOperations(1, HOUR);
    client.run("ALTER TABLE t ADD COLUMN m Int32");
    var drop = DropTableRequest.newBuilder().setPath("/local/t").build();

    assertThat(client.attempt("DROP TABLE t")).matches("GENERIC_ERROR .*exceeded a limit.*");
    assertThat(client.attempt(ADD_INDEX)).startsWith("OVERLOADED Request exceeded a limit");
    assertThat(Client.outcome(client.tables.dropTable(drop).getOperation()))
        .startsWith("OVERLOADED Request exceeded a limit");
    controls.elapse(HOUR);
    assertThat(Client.outcome(client.tables.dropTable(drop).getOperation())).isEqualTo("SUCCESS");
    assertThat(controls.applied().getLast().statements()).containsExactly("DropTable /local/t");
  }

  @Test
  void aBuildHoldsItsTableUntilItEnds() throws InterruptedException {
    CompletableFuture<String> answer = startBuild();

    assertThat(client.describe("t").getIndexes(0).getStatus().name()).isEqualTo("STATUS_BUILDING");
    assertThat(client.attempt("DROP TABLE t")).matches("OVERLOADED #2010 .*locked by tx.*");
    client.run("UPSERT INTO t (id, n) VALUES (1, 2)");
    controls.elapse(HOUR);

    assertThat(answer.join()).isEqualTo("SUCCESS");
    assertThat(client.run("SELECT id FROM t VIEW by_n WHERE n = 2")).isEqualTo("1");
    assertThat(cancel()).isEqualTo("PRECONDITION_FAILED");
  }

  @Test
  void aCancelledBuildLeavesNothing() throws InterruptedException {
    CompletableFuture<String> answer = startBuild();

    assertThat(cancel()).isEqualTo("SUCCESS");
    controls.elapse(HOUR);

    assertThat(answer.join()).startsWith("CANCELLED");
    Operation build =
        operations
            .getOperation(GetOperationRequest.newBuilder().setId(id()).build())
            .getOperation();
    assertThat(build.getReady() + " " + build.getStatus()).isEqualTo("true CANCELLED");
    assertThat(client.describe("t").getIndexesList()).isEmpty();
    assertThat(controls.applied()).hasSize(1);
  }

  @Test
  void listsTenBuildsAPage() {
    IntStream.range(0, 11).forEach(i -> client.run(ADD_INDEX.replace("by_n", "by_" + i)));

    assertThat(Stream.of("", "2").map(this::list))
        .map(page -> page.getOperationsCount() + " then " + page.getNextPageToken())
        .containsExactly("10 then 2", "1 then 0");
  }

  private CompletableFuture<String> startBuild() throws InterruptedException {
    controls.slowBuilds(HOUR);
    var answer =
        CompletableFuture.supplyAsync(() -> client.attempt(ADD_INDEX), Thread::startVirtualThread);
    while (list("").getOperationsCount() == 0 && !answer.isDone()) {
      Thread.sleep(5);
    }
    return answer;
  }

  private String cancel() {
    var request = CancelOperationRequest.newBuilder().setId(id()).build();
    return operations.cancelOperation(request).getStatus().name();
  }

  private String id() {
    return list("").getOperations(0).getId();
  }

  private ListOperationsResponse list(String page) {
    return operations.listOperations(
        ListOperationsRequest.newBuilder().setKind("buildindex").setPageToken(page).build());
  }
}
