package ptahydb.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ptahydb.sandbox.core.Release;
import tech.ydb.proto.OperationProtos.Operation;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.ValueProtos.ResultSet;
import tech.ydb.proto.YdbIssueMessage.IssueMessage;
import tech.ydb.proto.query.YdbQuery;
import tech.ydb.proto.query.YdbQuery.ExecuteQueryRequest;
import tech.ydb.proto.query.YdbQuery.ExecuteQueryResponsePart;
import tech.ydb.proto.query.v1.QueryServiceGrpc;
import tech.ydb.proto.table.YdbTable.DescribeTableRequest;
import tech.ydb.proto.table.YdbTable.DescribeTableResult;
import tech.ydb.proto.table.v1.TableServiceGrpc;
import tech.ydb.table.values.OptionalValue;
import tech.ydb.table.values.Value;
import tech.ydb.table.values.proto.ProtoType;
import tech.ydb.table.values.proto.ProtoValue;

/** A sandbox of its own, whose timers a test fires, and plain gRPC stubs to call it with. */
final class Client implements AutoCloseable {
  static final String NEWEST = "26.2.1.14";

  /** What a query answered: its outcome, its rows and types as text, and its open transaction. */
  record Reply(String outcome, String rows, String types, String transaction) {}

  private record Timer(Duration delay, Runnable task) {}

  final Sandbox sandbox;
  final ManagedChannel channel;
  final TableServiceGrpc.TableServiceBlockingStub tables;
  final QueryServiceGrpc.QueryServiceBlockingStub queries;
  final String session;
  private final BlockingQueue<Timer> timers = new LinkedBlockingQueue<>();

  Client() {
    this(NEWEST, Map.of());
  }

  Client(String version, Map<String, Boolean> flags) {
    try {
      var options = new Sandbox.Options(0, Release.of(version, flags), Duration.ZERO, Map.of());
      sandbox =
          new Sandbox(
              options, InstantSource.system(), (delay, task) -> timers.add(new Timer(delay, task)));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
    channel =
        Grpc.newChannelBuilderForAddress(
                "127.0.0.1", sandbox.port(), InsecureChannelCredentials.create())
            .build();
    tables = TableServiceGrpc.newBlockingStub(channel);
    queries = QueryServiceGrpc.newBlockingStub(channel);
    session =
        queries.createSession(YdbQuery.CreateSessionRequest.getDefaultInstance()).getSessionId();
  }

  /** Finds a file of outside data, or skips the test. */
  static Path shared(String name) {
    Path path = Path.of(System.getProperty("project.root"), "..", "shared", name);
    assumeTrue(Files.exists(path), () -> "../shared/" + name + " is absent");
    return path;
  }

  static <M extends Message> M message(Class<M> type, String text) {
    try {
      return TextFormat.parse(text, type);
    } catch (TextFormat.ParseException error) {
      throw new IllegalArgumentException(error);
    }
  }

  static <M extends Message> M result(Operation operation, Class<M> type) {
    assertThat(outcome(operation)).isEqualTo("SUCCESS");
    try {
      return operation.getResult().unpack(type);
    } catch (InvalidProtocolBufferException error) {
      throw new IllegalArgumentException(error);
    }
  }

  static String outcome(Operation operation) {
    return outcome(operation.getStatus(), operation.getIssuesList());
  }

  /** Writes a status and its issues, outermost first, as in: ABORTED #2001 Transaction locks. */
  static String outcome(StatusCode status, List<IssueMessage> issues) {
    var text = new StringBuilder(status.name());
    for (var level = issues; !level.isEmpty(); level = level.getFirst().getIssuesList()) {
      IssueMessage issue = level.getFirst();
      text.append(issue.getIssueCode() == 0 ? "" : " #" + issue.getIssueCode());
      text.append(
          issue.hasPosition()
              ? " @" + issue.getPosition().getRow() + ":" + issue.getPosition().getColumn()
              : "");
      text.append(issue.getIssuesCount() == 0 ? " " + issue.getMessage() : "");
    }
    return text.toString();
  }

  /** Runs the task the sandbox scheduled with this delay, waiting for it to be scheduled. */
  void fire(Duration delay) throws InterruptedException {
    List<Timer> others = new ArrayList<>();
    Timer timer = timers.take();
    for (; !timer.delay.equals(delay); timer = timers.take()) {
      others.add(timer);
    }
    timers.addAll(others);
    timer.task.run();
  }

  /** Runs queries that must succeed, and returns the rows of the last. */
  String run(String... queries) {
    String rows = "";
    for (String text : queries) {
      Reply reply = execute(text, "");
      assertThat(reply.outcome).as(text).isEqualTo("SUCCESS");
      rows = reply.rows;
    }
    return rows;
  }

  String attempt(String text) {
    return execute(text, "").outcome;
  }

  /** Runs a query with more fields of the request, given in protobuf's text format. */
  Reply execute(String text, String fields) {
    List<ExecuteQueryResponsePart> parts = parts(text, fields);
    ExecuteQueryResponsePart last = parts.getLast();
    return new Reply(
        outcome(last.getStatus(), last.getIssuesList()),
        parts.stream().flatMap(part -> rows(part.getResultSet())).collect(joining("; ")),
        parts.getFirst().getResultSet().getColumnsList().stream()
            .map(column -> ProtoType.fromPb(column.getType()).toString())
            .collect(joining(" ")),
        last.getTxMeta().getId());
  }

  /** Returns the rows of a query as they came over the wire. */
  ResultSet raw(String text) {
    ResultSet set = parts(text, "").getFirst().getResultSet();
    assertThat(set.getRowsList()).as(text).isNotEmpty();
    return set;
  }

  DescribeTableResult describe(String path) {
    return result(
        tables
            .describeTable(DescribeTableRequest.newBuilder().setPath("/local/" + path).build())
            .getOperation(),
        DescribeTableResult.class);
  }

  List<ExecuteQueryResponsePart> parts(String text, String fields) {
    var request =
        message(ExecuteQueryRequest.class, "exec_mode: EXEC_MODE_EXECUTE " + fields).toBuilder()
            .setSessionId(session);
    request.getQueryContentBuilder().setText(text);
    List<ExecuteQueryResponsePart> parts = new ArrayList<>();
    queries.executeQuery(request.build()).forEachRemaining(parts::add);
    return parts;
  }

  private static Stream<String> rows(ResultSet set) {
    return set.getRowsList().stream()
        .map(row ->
            IntStream.range(0, set.getColumnsCount())
                .mapToObj(i ->
                    text(
                        ProtoValue.fromPb(
                            ProtoType.fromPb(set.getColumns(i).getType()), row.getItems(i))))
                .collect(joining(" ")));
  }

  private static String text(Value<?> value) {
    if (value instanceof OptionalValue optional) {
      return optional.isPresent() ? text(optional.get()) : "NULL";
    }
    return value.getType().toString().equals("Bytes")
        ? value.asData().getBytesAsString(UTF_8)
        : value.toString().replace("\"", "");
  }

  @Override
  public void close() {
    channel.shutdownNow();
    sandbox.close();
  }
}
