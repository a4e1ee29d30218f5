package ptahydb.database.connection;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.grpc.Context;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import ptahydb.database.connection.CallFailure.Answered;
import ptahydb.database.connection.CallFailure.Silence;
import ptahydb.database.connection.CallFailure.Unanswered;
import tech.ydb.core.grpc.GrpcRequestSettings;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.query.YdbQuery.AttachSessionRequest;
import tech.ydb.proto.query.YdbQuery.CommitTransactionRequest;
import tech.ydb.proto.query.YdbQuery.CreateSessionRequest;
import tech.ydb.proto.query.YdbQuery.CreateSessionResponse;
import tech.ydb.proto.query.YdbQuery.ExecMode;
import tech.ydb.proto.query.YdbQuery.ExecuteQueryRequest;
import tech.ydb.proto.query.YdbQuery.QueryContent;
import tech.ydb.proto.query.YdbQuery.RollbackTransactionRequest;
import tech.ydb.proto.query.YdbQuery.SessionState;
import tech.ydb.proto.query.YdbQuery.Syntax;
import tech.ydb.proto.query.YdbQuery.TransactionControl;
import tech.ydb.proto.query.v1.QueryServiceGrpc;

/** One session of the query service. YDB keeps it for as long as its attach stream is open. */
final class QuerySession implements AutoCloseable {
  private static final Duration ATTACH_TIMEOUT = Duration.ofSeconds(30);
  private static final Duration ROLLBACK_TIMEOUT = Duration.ofSeconds(1);

  private final Transport transport;
  private final Optional<PathPrefix> prefix;
  private final String id;
  private final int node;
  private final CompletableFuture<SessionState> firstState = new CompletableFuture<>();
  private final Context.CancellableContext attachment;
  private volatile boolean retired;

  private QuerySession(
      Transport transport, Optional<PathPrefix> prefix, CreateSessionResponse created) {
    this.prefix = prefix;
    this.transport = transport;
    id = created.getSessionId();
    node = (int) created.getNodeId();
    attachment =
        transport.listen(
            QueryServiceGrpc.getAttachSessionMethod(),
            AttachSessionRequest.newBuilder().setSessionId(id).build(),
            Transport.unbounded().withPreferredNodeID(node),
            this::notice);
    attachment.addListener(
        _ -> firstState.completeExceptionally(new Unanswered(Silence.DISCONNECTED)), Runnable::run);
  }

  static QuerySession open(Transport transport, Optional<PathPrefix> prefix) throws CallFailure {
    CreateSessionResponse created =
        transport.unary(
            QueryServiceGrpc.getCreateSessionMethod(),
            CreateSessionRequest.getDefaultInstance(),
            Transport.bounded());
    CallFailure.check(created.getStatus(), created.getIssuesList());
    var session = new QuerySession(transport, prefix, created);
    try {
      SessionState state = session.awaitFirstState();
      CallFailure.check(state.getStatus(), state.getIssuesList());
      return session;
    } catch (CallFailure failure) {
      session.close();
      throw failure;
    }
  }

  private void notice(SessionState state) {
    if (state.getStatus() != StatusCode.SUCCESS) {
      retired = true;
    }
    firstState.complete(state);
  }

  private SessionState awaitFirstState() throws Unanswered {
    try {
      return firstState.get(ATTACH_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new Unanswered(Silence.CANCELLED);
    } catch (ExecutionException _) {
      throw new Unanswered(Silence.DISCONNECTED);
    } catch (TimeoutException _) {
      throw new Unanswered(Silence.TIMED_OUT);
    }
  }

  boolean usable() {
    return !retired && !attachment.isCancelled();
  }

  /** Sends one query, and returns the id of the transaction that it leaves open, if any. */
  @CanIgnoreReturnValue
  String run(
      Query query,
      Optional<TransactionControl> control,
      GrpcRequestSettings.Builder settings,
      Results results)
      throws CallFailure {
    return stream(query, control, settings, results, () -> {});
  }

  /** Sends a query that changes nothing, and stops it once its results are past their limit. */
  void read(
      Query query,
      Optional<TransactionControl> control,
      GrpcRequestSettings.Builder settings,
      Results results)
      throws CallFailure {
    Context.CancellableContext call = Context.current().withCancellation();
    Context outer = call.attach();
    try {
      stream(query, control, settings, results, () -> call.cancel(null));
    } catch (Unanswered failure) {
      if (!results.cut()) {
        throw failure;
      }
    } finally {
      call.detachAndCancel(outer, null);
    }
  }

  @CanIgnoreReturnValue
  private String stream(
      Query query,
      Optional<TransactionControl> control,
      GrpcRequestSettings.Builder settings,
      Results results,
      Runnable whenCut)
      throws CallFailure {
    var request =
        ExecuteQueryRequest.newBuilder()
            .setSessionId(id)
            .setExecMode(ExecMode.EXEC_MODE_EXECUTE)
            .setQueryContent(
                QueryContent.newBuilder()
                    .setSyntax(Syntax.SYNTAX_YQL_V1)
                    .setText(prefix.map(in -> in.lead(query.yql())).orElse(query.yql())))
            .putAllParameters(query.parameters());
    control.ifPresent(request::setTxControl);
    results.clear();
    var transaction = new AtomicReference<>(request.getTxControl().getTxId());
    AtomicReference<@Nullable CallFailure> first = new AtomicReference<>();
    try {
      // A query with no result may succeed without a single part.
      transport.stream(
          QueryServiceGrpc.getExecuteQueryMethod(),
          request.build(),
          settings.withPreferredNodeID(node),
          part -> {
            if (part.getStatus() != StatusCode.SUCCESS) {
              first.compareAndSet(
                  null,
                  new Answered(
                      part.getStatus(),
                      prefix.isPresent()
                          ? PathPrefix.withoutLead(part.getIssuesList())
                          : part.getIssuesList()));
            } else if (part.hasResultSet()) {
              results.add(part.getResultSetIndex(), part.getResultSet());
            }
            if (!part.getTxMeta().getId().isEmpty()) {
              transaction.set(part.getTxMeta().getId());
            }
            if (results.cut()) {
              whenCut.run();
            }
          });
    } catch (Unanswered failure) {
      // The query may still be running, and the session takes no other until it ends.
      retired = true;
      first.compareAndSet(null, failure);
    }
    String open = Objects.requireNonNull(transaction.get());
    if (open.isEmpty() && control.isPresent() && !control.get().getCommitTx()) {
      first.compareAndSet(null, new Unanswered(Silence.MALFORMED));
    }
    CallFailure failure = first.get();
    if (failure instanceof Answered answer) {
      results.failed(answer);
    }
    if (failure != null) {
      throw noted(failure);
    }
    return open;
  }

  void commit(String transaction) throws CallFailure {
    try {
      var reply =
          transport.unary(
              QueryServiceGrpc.getCommitTransactionMethod(),
              CommitTransactionRequest.newBuilder().setSessionId(id).setTxId(transaction).build(),
              Transport.unbounded().withPreferredNodeID(node));
      CallFailure.check(reply.getStatus(), reply.getIssuesList());
    } catch (CallFailure failure) {
      throw noted(failure);
    }
  }

  /** Where YDB does not confirm, the session is given up, and the transaction ends with it. */
  void rollBack(String transaction) {
    if (!usable()) {
      return;
    }
    try {
      StatusCode status =
          transport
              .unary(
                  QueryServiceGrpc.getRollbackTransactionMethod(),
                  RollbackTransactionRequest.newBuilder()
                      .setSessionId(id)
                      .setTxId(transaction)
                      .build(),
                  Transport.unbounded().withDeadline(ROLLBACK_TIMEOUT).withPreferredNodeID(node))
              .getStatus();
      // YDB drops a transaction by itself when it refuses one of its queries.
      if (status != StatusCode.SUCCESS && status != StatusCode.NOT_FOUND) {
        retired = true;
      }
    } catch (Unanswered _) {
      retired = true;
    }
  }

  private CallFailure noted(CallFailure failure) {
    if (failure instanceof Unanswered || failure.endsSession()) {
      retired = true;
    }
    return failure;
  }

  @Override
  public void close() {
    attachment.cancel(null);
  }
}
