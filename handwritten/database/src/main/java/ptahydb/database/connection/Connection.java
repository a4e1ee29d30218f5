package ptahydb.database.connection;

import static ptahydb.kernel.Reason.name;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.protobuf.Message;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import ptahydb.engine.script.BuildStatement;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.yql.Yql;
import ptahydb.wire.ydb.coordination.DescribeNodeResult;
import ptahydb.wire.ydb.scheme.DescribePathResult;
import ptahydb.wire.ydb.scheme.Entry;
import ptahydb.wire.ydb.scheme.ListDirectoryResult;
import ptahydb.wire.ydb.table.AlterTableRequest;
import ptahydb.wire.ydb.table.CreateTableRequest;
import ptahydb.wire.ydb.table.DescribeTableRequest;
import ptahydb.wire.ydb.table.DescribeTableResult;
import ptahydb.wire.ydb.topic.DescribeTopicResult;
import ptahydb.wire.ydb.view.DescribeViewRequest;
import ptahydb.wire.ydb.view.DescribeViewResult;
import tech.ydb.core.grpc.GrpcRequestSettings;
import tech.ydb.proto.OperationProtos.Operation;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.ValueProtos.ResultSet;
import tech.ydb.proto.coordination.AlterNodeRequest;
import tech.ydb.proto.coordination.Config;
import tech.ydb.proto.coordination.CreateNodeRequest;
import tech.ydb.proto.coordination.DescribeNodeRequest;
import tech.ydb.proto.coordination.DropNodeRequest;
import tech.ydb.proto.coordination.SessionRequest;
import tech.ydb.proto.coordination.SessionResponse;
import tech.ydb.proto.coordination.v1.CoordinationServiceGrpc;
import tech.ydb.proto.scheme.SchemeOperationProtos.DescribePathRequest;
import tech.ydb.proto.scheme.SchemeOperationProtos.ListDirectoryRequest;
import tech.ydb.proto.scheme.SchemeOperationProtos.MakeDirectoryRequest;
import tech.ydb.proto.scheme.SchemeOperationProtos.ModifyPermissionsRequest;
import tech.ydb.proto.scheme.SchemeOperationProtos.RemoveDirectoryRequest;
import tech.ydb.proto.table.YdbTable.CopyTablesRequest;
import tech.ydb.proto.table.YdbTable.RenameTablesRequest;
import tech.ydb.proto.topic.YdbTopic.DescribeTopicRequest;

/**
 * An open YDB database, for any number of threads. Paths are absolute. Every call blocks, and ends
 * when its thread is interrupted or its gRPC context is cancelled.
 *
 * <p>A read is empty when YDB answers SCHEME_ERROR. That does not prove absence: YDB says the same
 * of a path of another kind, and the topic service of one that the user may not see. The other
 * services answer UNAUTHORIZED for that, which like any other failure is a {@link Refusal}.
 *
 * <p>A write is sent once, unless YDB turns it away for a busy path or its quota, and has no
 * deadline but a {@link TimeLimit}. It throws a {@link Refusal} only if it was not sent.
 */
public final class Connection implements AutoCloseable {
  private static final int TRANSACTION_ATTEMPTS = 8;
  private static final Duration LOST_POOL_WAIT = Duration.ofSeconds(20);

  private final String database;
  private final String root;
  private final Optional<Monitoring> monitoring;
  private final Transport transport;
  private final Backoff backoff;
  private final ReadLimit readLimit;
  private final Patience patience;
  private final Outcomes outcomes;
  private final TableSession tableSession;
  private final Queries queries;

  /** A node scans five system views at a time, for all its users, and turns away a sixth. */
  private final ReadLimit systemViewScans = new ReadLimit(2);

  private Connection(
      Address address,
      Optional<Monitoring> monitoring,
      Transport transport,
      Backoff backoff,
      ReadLimit readLimit) {
    this.readLimit = readLimit;
    database = address.database();
    root = address.root();
    this.monitoring = monitoring;
    this.transport = transport;
    this.backoff = backoff;
    patience = new Patience(backoff.clock());
    outcomes = new Outcomes(monitoring.isPresent());
    tableSession = new TableSession(transport);
    queries =
        new Queries(
            address.realm().map(_ -> new PathPrefix(root)), transport, backoff, patience, outcomes);
  }

  /** Signs in and finds the database, or refuses with the reason it could not. */
  public static Connection open(Address address, Map<String, String> environment, Clock clock) {
    Monitoring.checkExposure(address);
    var backoff = new Backoff(clock);
    var readLimit = new ReadLimit(environment);
    var channels = new Channels(address, environment);
    Ticket ticket = FirstContact.make(address, channels, environment, clock);
    return new Connection(
        address,
        address
            .monitoring()
            .map(uri -> new Monitoring(uri, address.database(), ticket, environment)),
        new Transport(address, channels, ticket),
        backoff,
        readLimit);
  }

  public String database() {
    return database;
  }

  public ReadLimit readLimit() {
    return readLimit;
  }

  public Optional<Monitoring> monitoring() {
    return monitoring;
  }

  /** The server's answer to {@code SELECT Version()}. */
  public String serverVersion() {
    return select(Query.of("SELECT Version()"), Reason.of("read the server's version"))
        .set(0)
        .getRowsList()
        .stream()
        .flatMap(row -> row.getItemsList().stream())
        .map(value ->
            value.hasTextValue() ? value.getTextValue() : value.getBytesValue().toStringUtf8())
        .findFirst()
        .orElseThrow(() -> Refusal.precondition("the server did not state its version"));
  }

  public Optional<ListDirectoryResult> listDirectory(String path) {
    return read(
        Reason.of("list the directory %s", name(path)),
        ListDirectoryRequest.newBuilder().setPath(path).build(),
        ListDirectoryResult.getDefaultInstance());
  }

  public Optional<Entry> describePath(String path) {
    try {
      return entry(path);
    } catch (CallFailure failure) {
      throw failure.refusal(describing(path));
    }
  }

  /** As {@link #describePath}, but empty too where the user may not see the path. */
  public Optional<Entry> describePathIfShown(String path) {
    try {
      return entry(path);
    } catch (CallFailure failure) {
      if (failure.has(StatusCode.UNAUTHORIZED)) {
        return Optional.empty();
      }
      throw failure.refusal(describing(path));
    }
  }

  private Optional<Entry> entry(String path) throws CallFailure {
    return answer(
            DescribePathRequest.newBuilder().setPath(path).build(),
            DescribePathResult.getDefaultInstance())
        .map(DescribePathResult::getSelf);
  }

  private static Reason describing(String path) {
    return Reason.of("describe the path %s", name(path));
  }

  public Optional<DescribeTableResult> describeTable(String path) {
    return describeTable(DescribeTableRequest.newBuilder().setPath(path).build());
  }

  /** Describes a table with the extras that the request asks for, such as statistics. */
  public Optional<DescribeTableResult> describeTable(DescribeTableRequest request) {
    String session = tableSessionId();
    return read(
        Reason.of("describe the table %s", name(request.getPath())),
        request.toBuilder().setSessionId(session).build(),
        DescribeTableResult.getDefaultInstance());
  }

  public Optional<DescribeTopicResult> describeTopic(String path) {
    return read(
        Reason.of("describe the topic %s", name(path)),
        DescribeTopicRequest.newBuilder().setPath(path).build(),
        DescribeTopicResult.getDefaultInstance());
  }

  public Optional<DescribeNodeResult> describeNode(String path) {
    return read(
        Reason.of("describe the coordination node %s", name(path)),
        DescribeNodeRequest.newBuilder().setPath(path).build(),
        DescribeNodeResult.getDefaultInstance());
  }

  public Optional<DescribeViewResult> describeView(String path) {
    return read(
        Reason.of("describe the view %s", name(path)),
        DescribeViewRequest.newBuilder().setPath(path).build(),
        DescribeViewResult.getDefaultInstance());
  }

  /** Sends any of YDB's Describe requests that takes a path and no session. */
  public <T extends Message> Optional<T> describe(Message.Builder request, String path, T result) {
    request.setField(request.getDescriptorForType().findFieldByName("path"), path);
    return read(Reason.of("describe %s", name(path)), request.build(), result);
  }

  /** As {@link #describe}, but unread on a server that leaves the request's service out. */
  public <T extends Message> Optional<Known<T>> describeIfServed(
      Message.Builder request, String path, T result, Reason otherwise) {
    request.setField(request.getDescriptorForType().findFieldByName("path"), path);
    try {
      return answer(request.build(), result).map(Known.Present::new);
    } catch (CallFailure failure) {
      if (failure instanceof CallFailure.Unanswered call
          && call.silence == CallFailure.Silence.NOT_SERVED) {
        return Optional.of(new Known.Unread<>(otherwise));
      }
      throw failure.refusal(Reason.of("describe %s", name(path)));
    }
  }

  /** Looks until something is found, the time is up or the host stops waiting. */
  public <T> Optional<T> await(Duration limit, Supplier<Optional<T>> look) {
    return patience.await(limit, look);
  }

  /** Reads a view of the database's {@code .sys}. The condition is empty, or a WHERE clause. */
  public ResultSet systemView(String view, String columns, String condition) {
    String path = ".sys/" + view;
    Query query =
        Query.of("SELECT " + columns + " FROM " + Yql.name(database + "/" + path) + condition);
    Results results =
        systemViewScans.within(() -> select(query, Reason.of("read %s", Reason.term(path))));
    if (results.cut()) {
      throw Refusal.unsupported("%s is too large to read", Reason.term(path));
    }
    return results.set(0);
  }

  /** Runs a query of the provider's own in a read-only snapshot. */
  public Results select(Query query, Reason step) {
    return select(query, Transport::bounded, Results.kept(), step);
  }

  /**
   * Asks again while YDB sends the query to a resource pool that is gone: it reads its classifiers
   * from a cache, which outlives a drop by some seconds.
   */
  private Results select(
      Query query, Supplier<GrpcRequestSettings.Builder> settings, Results results, Reason step) {
    long deadline = backoff.clock().nanos() + LOST_POOL_WAIT.toNanos();
    for (int attempt = 0; ; attempt++) {
      try {
        queries.read(query, settings, results);
        return results;
      } catch (CallFailure failure) {
        if (!(failure instanceof CallFailure.Answered answer
                && answer.issues.say("Failed to resolve pool id"))
            || backoff.clock().nanos() - deadline > 0
            || !patience.waitAfter(attempt)) {
          throw failure.refusal(step);
        }
      }
    }
  }

  /**
   * The same for an operator's query: if YDB finds fault with it, the results say what. It may scan
   * a table of any size, so only the host's call bounds it.
   */
  @CanIgnoreReturnValue
  public Results ask(Query query, Results results) {
    try {
      queries.read(query, Transport::unbounded, results);
    } catch (CallFailure failure) {
      if (failure instanceof CallFailure.Unanswered
          || failure.passing()
          || results.complaint().isEmpty()) {
        throw failure.refusal(Reason.of("run the query"));
      }
    }
    return results;
  }

  /** Runs a query of the provider's own over any number of rows, and keeps the first bytes. */
  public Results scan(Query query, int bytes, Reason step) {
    return select(query, Transport::unbounded, Results.first(bytes), step);
  }

  /** Pauses for longer the later the attempt, and says whether the host still waits. */
  public boolean pauseAfter(int attempt) {
    return patience.waitAfter(attempt);
  }

  public WriteOutcome copyTables(CopyTablesRequest request) {
    return write(request.toBuilder().setSessionId(tableSessionId()).build());
  }

  /** YDB makes all the renames, in order, or none. */
  public WriteOutcome renameTables(RenameTablesRequest request) {
    return write(request.toBuilder().setSessionId(tableSessionId()).build());
  }

  public WriteOutcome createTable(CreateTableRequest request) {
    return write(request.toBuilder().setSessionId(tableSessionId()).build());
  }

  public WriteOutcome alterTable(AlterTableRequest request) {
    return write(request.toBuilder().setSessionId(tableSessionId()).build());
  }

  public WriteOutcome modifyPermissions(ModifyPermissionsRequest request) {
    return write(request);
  }

  /** Makes the directories above it too, and succeeds where it exists. */
  public WriteOutcome makeDirectory(String path) {
    return write(MakeDirectoryRequest.newBuilder().setPath(path).build());
  }

  /** YDB refuses a directory that is not empty. */
  public WriteOutcome removeDirectory(String path) {
    return write(RemoveDirectoryRequest.newBuilder().setPath(path).build());
  }

  public WriteOutcome createNode(String path, Config config) {
    return write(CreateNodeRequest.newBuilder().setPath(path).setConfig(config).build());
  }

  public WriteOutcome alterNode(String path, Config config) {
    return write(AlterNodeRequest.newBuilder().setPath(path).setConfig(config).build());
  }

  public WriteOutcome dropNode(String path) {
    return write(DropNodeRequest.newBuilder().setPath(path).build());
  }

  /** Runs one scheme statement. Any other text must state its kind. */
  public WriteOutcome execute(String yql) {
    return execute(yql, WriteKind.SCHEME_CHANGE);
  }

  /** Runs one query outside a transaction. */
  public WriteOutcome execute(String yql, WriteKind kind) {
    return execute(Query.of(yql), kind, Results.discarded());
  }

  public WriteOutcome execute(Query query, WriteKind kind, Results results) {
    Supplier<WriteOutcome> write = () -> queries.write(query, kind, results);
    Optional<BuildStatement> build =
        kind == WriteKind.SCHEME_CHANGE && TimeLimit.current().isSet()
            ? BuildStatement.in(query.yql())
            : Optional.empty();
    return build.isPresent()
        ? new Builds(transport, patience, root).watch(build.get(), write)
        : write.get();
  }

  /** A transaction that the caller must end. */
  public QueryTransaction begin() {
    return queries.begin();
  }

  /**
   * Does work in a transaction of its own, which is rolled back unless the work commits it. The
   * work is done again when its transaction provably applied nothing, for a conflict or a passing
   * fault.
   */
  public <T> T inOwnTransaction(Function<QueryTransaction, T> work) {
    return inOwnTransaction(TRANSACTION_ATTEMPTS, work);
  }

  public <T> T inOwnTransaction(int attempts, Function<QueryTransaction, T> work) {
    return queries.inOwnTransaction(attempts, work);
  }

  /** Opens a stream to the coordination service, which lasts until it or the connection closes. */
  public Duplex<SessionRequest> coordinationStream(Consumer<SessionResponse> replies) {
    return transport.duplex(CoordinationServiceGrpc.getSessionMethod(), replies);
  }

  private <T extends Message> Optional<T> read(Reason step, Message request, T prototype) {
    try {
      return answer(request, prototype);
    } catch (CallFailure failure) {
      throw failure.refusal(step);
    }
  }

  private <T extends Message> Optional<T> answer(Message request, T prototype) throws CallFailure {
    try {
      Backoff.Read<Operation> call = () -> transport.operation(request, Transport.bounded());
      var operation = patience.insist(() -> backoff.read(() -> readLimit.heeding(call)));
      return Optional.of(Operations.result(operation, prototype));
    } catch (CallFailure failure) {
      if (failure.has(StatusCode.SCHEME_ERROR)) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  private WriteOutcome write(Message request) {
    WriteKind kind = WriteKind.SCHEME_CHANGE;
    return outcomes.of(
        kind, () -> patience.write(kind, settings -> transport.operation(request, settings)));
  }

  private String tableSessionId() {
    try {
      return backoff.read(tableSession::id);
    } catch (CallFailure failure) {
      throw failure.refusal(Reason.of("open a table session"));
    }
  }

  @Override
  public void close() {
    tableSession.close();
    transport.close();
  }
}
