package ptahydb.plugin.rpc;

import static ptahydb.kernel.Reason.number;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ptahydb.database.connection.Query;
import ptahydb.database.connection.Results;
import ptahydb.database.execute.BatchResult;
import ptahydb.database.execute.BatchResult.Fate;
import ptahydb.database.execute.Executor;
import ptahydb.database.execute.LocalReads;
import ptahydb.database.execute.Unit;
import ptahydb.database.session.Readers;
import ptahydb.database.session.Session;
import ptahydb.database.session.Sessions;
import ptahydb.engine.script.Inputs;
import ptahydb.generated.Feature;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.yql.Utf8;
import ptahydb.plugin.wire.DataValues;
import ptahydb.plugin.wire.StatementArguments;
import ptahydb.wire.CloseStatementRequest;
import ptahydb.wire.Empty;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReadStatementRowsRequest;
import ptahydb.wire.Row;
import ptahydb.wire.RunStatementRequest;
import ptahydb.wire.RunStatementRequest.Access;
import ptahydb.wire.StatementResult;
import ptahydb.wire.StatementResult.Outcome;
import ptahydb.wire.StatementRows;

/** RunStatement and its paging: the checks, assertions and script steps that an operator wrote. */
public record StatementRpcs(Sessions sessions, Negotiated negotiated) {
  private static final int MAX_ERROR_BYTES = 4_096;

  /** A reader's id, and the number of its next page. */
  private static final Pattern TOKEN = Pattern.compile("([^ ]+) (\\d{1,9})");

  public void addTo(Routes routes) {
    routes.add(ProviderGrpc.getRunStatementMethod(), this::run);
    routes.add(ProviderGrpc.getReadStatementRowsMethod(), this::readRows);
    routes.add(ProviderGrpc.getCloseStatementMethod(), this::close);
  }

  private StatementResult run(RunStatementRequest request) {
    boolean readOnly = request.getAccess() == Access.READ_ONLY;
    Requests.requireId(request.getRequestId());
    Requests.requireBound(request.getMaxRows(), Requests.MAX_ROWS);
    Requests.require(
        !request.getSql().isBlank() && request.getSql().indexOf('\0') < 0, "a statement");
    Requests.require(readOnly || request.getAccess() == Access.READ_WRITE, "an access");
    Requests.require(
        !readOnly || request.getTransactionId().isEmpty(),
        "no transaction for a read-only statement");
    if (request.getTypedArgumentsCount() > 0) {
      negotiated.require(Feature.SESSIONS_TYPED_ARGUMENTS);
      Requests.require(request.getArgumentsCount() == 0, "arguments of one form");
    }
    Session session = sessions.get(request.getSessionId());
    var reply = StatementResult.newBuilder().setRequestId(request.getRequestId());
    String reader = UUID.randomUUID().toString();
    Results results = Results.streamed();
    try {
      Query query = Query.of(request.getSql(), StatementArguments.of(request));
      session
          .readers()
          .open(
              reader,
              () -> {
                if (readOnly) {
                  read(session, request, query, results, reply);
                } else {
                  write(session, request, query, results, reply);
                }
                return snapshot(request, results, reply);
              });
    } catch (Refusal refusal) {
      results.close();
      // Only a status can carry the reason of a read that did not get through.
      if (readOnly && refusal.kind() == Refusal.Kind.UNAVAILABLE) {
        throw refusal;
      }
      return reply.setOutcome(Outcome.REFUSED).setRefusal(refusal.reason().line()).build();
    }
    if (reply.getColumnsCount() == 0) {
      session.readers().close(reader);
      return reply.build();
    }
    StatementRows first = page(session, reader, 0, reply.getColumnsCount(), request.getMaxRows());
    return reply.addAllRows(first.getRowsList()).setNextPageToken(first.getNextPageToken()).build();
  }

  private static void read(
      Session session,
      RunStatementRequest request,
      Query query,
      Results results,
      StatementResult.Builder reply) {
    LocalReads.prove(session, request.getSql());
    session.connection().ask(query, results);
    reply.setOutcome(Outcome.SUCCEEDED);
    results.complaint().ifPresent(complaint -> failed(complaint, reply));
  }

  private static void write(
      Session session,
      RunStatementRequest request,
      Query query,
      Results results,
      StatementResult.Builder reply) {
    Optional<BatchResult.Stop> stop =
        Executor.run(
                session,
                request.getTransactionId(),
                List.of(new Unit.Text(query, results)),
                Duration.ZERO,
                Inputs.NONE)
            .stop();
    reply.setOutcome(stop.isEmpty() ? Outcome.SUCCEEDED : Outcome.UNKNOWN);
    if (stop.isPresent() && stop.get().fate() != Fate.UNKNOWN) {
      // With no words of YDB's, the provider's own say why nothing was applied.
      failed(
          results
              .complaint()
              .orElseThrow(() -> new Refusal(Refusal.Kind.PRECONDITION, stop.get().reason())),
          reply);
    }
  }

  private static void failed(Results.Complaint complaint, StatementResult.Builder reply) {
    String text =
        (complaint.text().isBlank() ? complaint.status() : complaint.text()).replace('\0', ' ');
    reply
        .setOutcome(Outcome.FAILED)
        .setErrorCode(complaint.status())
        .setError(Utf8.prefix(text, MAX_ERROR_BYTES));
  }

  /**
   * The statement has run, so a row that cannot be returned fails only the page that reaches it.
   */
  private static Readers.Snapshot snapshot(
      RunStatementRequest request, Results results, StatementResult.Builder reply) {
    List<Results.Column> columns =
        reply.getOutcome() == Outcome.SUCCEEDED ? results.columns() : List.of();
    columns.forEach(column -> reply.addColumns(DataValues.column(column.name(), column.type())));
    return new Readers.Snapshot(
        columns.size(),
        request.getTransactionId(),
        true,
        () ->
            results
                .nextRow(columns, DataValues::of, DataValues.NULL)
                .map(values -> Row.newBuilder().addAllValues(values).build()),
        results::close);
  }

  private StatementRows readRows(ReadStatementRowsRequest request) {
    Requests.requireBound(request.getMaxRows(), Requests.MAX_ROWS);
    Matcher token = TOKEN.matcher(request.getPageToken());
    Session session = sessions.get(request.getSessionId());
    Requests.require(token.matches(), "a page token of this provider's");
    return page(
        session,
        token.group(1),
        Integer.parseInt(token.group(2)),
        request.getColumnCount(),
        request.getMaxRows());
  }

  private Empty close(CloseStatementRequest request) {
    Requests.require(!request.getPageToken().isEmpty(), "a page token");
    Readers readers = sessions.getEvenIfClosed(request.getSessionId()).readers();
    Matcher token = TOKEN.matcher(request.getPageToken());
    if (token.matches()) {
      readers.close(token.group(1));
    }
    return Empty.getDefaultInstance();
  }

  private static StatementRows page(
      Session session, String reader, int number, int columns, int maxRows) {
    Readers.Page page = session.readers().page(reader, columns, number, maxRows);
    var reply =
        StatementRows.newBuilder().setNextPageToken(page.last() ? "" : reader + " " + (number + 1));
    page.items().forEach(row -> reply.addRows((Row) row));
    return reply.build();
  }
}
