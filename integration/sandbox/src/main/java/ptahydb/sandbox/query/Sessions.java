package ptahydb.sandbox.query;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_SESSION;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.PRECONDITION_FAILED;

import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Fields;
import ptahydb.sandbox.core.IssueCode;
import ptahydb.sandbox.core.Outbox;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.operation.SchemeShard;
import ptahydb.sandbox.operation.Write;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.table.Transaction;
import ptahydb.sandbox.yql.Script;
import tech.ydb.proto.ValueProtos.ResultSet;
import tech.ydb.proto.ValueProtos.TypedValue;
import tech.ydb.proto.YdbQueryStats.QueryPhaseStats;
import tech.ydb.proto.query.YdbQuery.TransactionControl;
import tech.ydb.proto.query.YdbQuery.TransactionSettings;

/** The sessions that the table and query services share, and the transactions open in them. */
public final class Sessions implements AutoCloseable {

  /**
   * A query's result sets, the transaction it left open or else an empty string, and its writes.
   */
  public record Answer(List<ResultSet> results, String transaction, QueryPhaseStats written) {}

  private record Session(Map<String, Transaction> transactions, List<Runnable> onDelete) {}

  private final SchemeTree tree;
  private final Release release;
  private final InstantSource clock;
  private final SchemeShard shard;
  private final Consumer<Write> record;
  private final H2 h2 = new H2();
  private final AtomicLong lastCommit = new AtomicLong();
  private final Map<String, Session> sessions = new HashMap<>();

  public Sessions(
      SchemeTree tree,
      Release release,
      InstantSource clock,
      SchemeShard shard,
      Consumer<Write> record) {
    this.shard = shard;
    this.record = record;
    this.tree = tree;
    this.release = release;
    this.clock = clock;
  }

  public String create(int node) {
    String id = "ydb://session/3?node_id=" + node + "&id=" + UUID.randomUUID();
    sessions.put(id, new Session(new HashMap<>(), new ArrayList<>()));
    return id;
  }

  public void require(String id) {
    session(id);
  }

  /** Ties a session to a stream: the end of either ends the other. */
  public void attach(String id, Outbox<?> stream) {
    session(id).onDelete.add(stream::finish);
    stream.onEnd(() -> sessions.remove(id));
  }

  public void delete(String id) {
    session(id).onDelete.forEach(Runnable::run);
    sessions.remove(id);
  }

  public String begin(String session, TransactionSettings settings) {
    return keepOpen(session(session), UUID.randomUUID().toString(), interactive(start(settings)));
  }

  public void commit(String session, String transaction) {
    commit(take(session(session), transaction));
  }

  public void rollBack(String session, String transaction) {
    take(session(session), transaction);
  }

  /** Runs a query outside any transaction of the client's, as a scheme statement must be. */
  public Answer execute(String session, String text, Map<String, TypedValue> parameters) {
    require(session);
    var transaction = new Transaction(lastCommit, Transaction.Mode.SERIALIZABLE_READ_WRITE);
    List<ResultSet> results = run(Script.parse(text), parameters, transaction);
    commit(transaction);
    return new Answer(results, "", transaction.statistics().build());
  }

  /** Runs a query in a transaction, which any failure ends. */
  public Answer execute(
      String id, String text, Map<String, TypedValue> parameters, TransactionControl control) {
    Session session = session(id);
    Failure.refuseIf(
        !control.hasTxId() && !control.hasBeginTx(),
        BAD_REQUEST,
        "wrong TxControl: tx_selector must be set");
    Transaction transaction =
        control.hasTxId() ? take(session, control.getTxId()) : start(control.getBeginTx());
    Script script = Script.parse(text);
    Failure.refuseIf(
        script.changesScheme(),
        PRECONDITION_FAILED,
        "Scheme operations cannot be executed inside transaction");
    Failure.refuseIf(
        script.batch(), BAD_REQUEST, "BATCH operation can be executed only in NoTx mode.");
    List<ResultSet> results =
        run(script, parameters, control.getCommitTx() ? transaction : interactive(transaction));
    if (control.getCommitTx()) {
      commit(transaction);
      return new Answer(results, "", transaction.statistics().build());
    }
    return new Answer(
        results,
        keepOpen(
            session,
            control.hasTxId() ? control.getTxId() : UUID.randomUUID().toString(),
            transaction),
        transaction.statistics().build());
  }

  @Override
  public void close() {
    h2.close();
  }

  private List<ResultSet> run(
      Script script, Map<String, TypedValue> parameters, Transaction transaction) {
    if (script.changesScheme() && script.touchesRows()) {
      throw new Failure(
              IssueCode.MIXED_SCHEME_AND_DATA,
              "Queries with mixed data and scheme operations are not supported. Use separate queries for different types of operations.")
          .at(script.statements().getLast().at());
    }
    transaction.statistics().clear();
    transaction.queries().add(script.text());
    try {
      return new QueryRun(release, h2, new Tables(tree, transaction), parameters, clock.instant())
          .run(script, shard);
    } finally {
      h2.reset();
    }
  }

  private void commit(Transaction transaction) {
    transaction.checkSize(release.line());
    transaction.commit().ifPresent(rows -> record.accept(new Write(transaction.queries(), rows)));
  }

  private Transaction start(TransactionSettings settings) {
    Fields.refuse(settings, "snapshot_read_write");
    Failure.refuseIf(settings.getAllFields().isEmpty(), BAD_REQUEST, "tx_mode not set");
    return new Transaction(lastCommit, Transaction.Mode.valueOf(settings.getTxModeCase().name()));
  }

  private static Transaction interactive(Transaction transaction) {
    Transaction.Mode mode = transaction.mode();
    Failure.refuseIf(
        mode == Transaction.Mode.ONLINE_READ_ONLY || mode == Transaction.Mode.STALE_READ_ONLY,
        BAD_REQUEST,
        "Open transactions are not supported for transaction mode " + mode);
    return transaction;
  }

  private static String keepOpen(Session session, String id, Transaction transaction) {
    session.transactions.put(id, transaction);
    return id;
  }

  private static Transaction take(Session session, String id) {
    return Optional.ofNullable(session.transactions.remove(id))
        .orElseThrow(
            () -> new Failure(IssueCode.TRANSACTION_NOT_FOUND, "Transaction not found: " + id));
  }

  private Session session(String id) {
    return Optional.ofNullable(sessions.get(id))
        .orElseThrow(() -> new Failure(BAD_SESSION, "Session not found: " + id));
  }
}
