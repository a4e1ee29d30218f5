package ptahydb.plugin.rpc;

import static ptahydb.kernel.Reason.number;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import ptahydb.database.connection.Parameter;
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
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.yql.Utf8;
import ptahydb.plugin.wire.DataValues;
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
public record StatementRpcs(Sessions sessions) {
  private static final int MAX_PAGE_ROWS = 10_000;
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
    Requests.requireBound(request.getMaxRows(), MAX_PAGE_ROWS);
    Requests.require(
        !request.getSql().isBlank() && request.getSql().indexOf('\0') < 0, "a statement");
    Requests.require(readOnly || request.getAccess() == Access.READ_WRITE, "an access");
    Requests.require(
        !readOnly || request.getTransactionId().isEmpty(),
        "no transaction for a read-only statement");
    Requests.require(request.getTypedArgumentsCount() == 0, "plain arguments");
    Session session = sessions.get(request.getSessionId());
    var reply = StatementResult.newBuilder().setRequestId(request.getRequestId());
    String reader = UUID.randomUUID().toString();
    try {
      Query query = Query.of(request.getSql(), arguments(request));
      session
          .readers()
          .open(
              reader,
              () -> {
                Results results =
                    readOnly
                        ? read(session, request, query, reply)
                        : write(session, request, query, reply);
                return snapshot(
                    request,
                    reply.getOutcome() == Outcome.SUCCEEDED ? results : Results.discarded(),
                    reply);
              });
    } catch (Refusal refusal) {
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

  private static List<Optional<Parameter>> arguments(RunStatementRequest request) {
    return IntStream.range(0, request.getArgumentsCount())
        .mapToObj(i ->
            Refusal.concerning(
                Reason.of("argument %s", number(i + 1L)),
                () -> DataValues.parameter(request.getArguments(i))))
        .toList();
  }

  private static Results read(
      Session session, RunStatementRequest request, Query query, StatementResult.Builder reply) {
    LocalReads.prove(session, request.getSql());
    Results results = session.connection().ask(query);
    reply.setOutcome(Outcome.SUCCEEDED);
    results.complaint().ifPresent(complaint -> failed(complaint, reply));
    return results;
  }

  private static Results write(
      Session session, RunStatementRequest request, Query query, StatementResult.Builder reply) {
    Results results = Results.kept();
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
    return results;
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
    List<Results.Column> columns = results.columns();
    for (Results.Column column : columns) {
      var described = reply.addColumnsBuilder().setName(column.name());
      column
          .type()
          .ifPresent(type -> described.setType(type.toString()).setKind(DataValues.kind(type)));
    }
    List<Row> rows = new ArrayList<>();
    Optional<Reason> cut =
        results.cut()
            ? Optional.of(
                Reason.of(
                    "a statement returns at most %s bytes; narrow it", number(Results.MAX_BYTES)))
            : Optional.empty();
    try {
      results.forEachRow(
          DataValues::of,
          DataValues.NULL,
          values -> rows.add(Row.newBuilder().addAllValues(values).build()));
    } catch (Refusal refusal) {
      cut = Optional.of(refusal.reason());
    }
    return new Readers.Snapshot(columns.size(), request.getTransactionId(), true, rows, cut);
  }

  private StatementRows readRows(ReadStatementRowsRequest request) {
    Requests.requireBound(request.getMaxRows(), MAX_PAGE_ROWS);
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
