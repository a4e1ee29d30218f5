package ptahydb.workbench.migrate;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import ptahydb.wire.CloseStatementRequest;
import ptahydb.wire.DataValue;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.RunStatementRequest;
import ptahydb.wire.StatementResult;
import ptahydb.workbench.Failure;
import ptahydb.workbench.TextFiles;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.host.Host;

/** Runs the assertions that guard a migration file or verify a release. */
public final class Checks {
  private static final Set<String> TRUE_WORDS = Set.of("t", "true", "1", "y", "yes");

  private Checks() {}

  /** From the best to the worst. */
  public enum Status {
    VERIFIED,
    FAILED,
    ERRORED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public record Verdict(Status status, String line) {}

  static void run(DatabaseSession session, Body body) {
    for (Directives.Check check : body.directives().checks()) {
      Verdict verdict = verdict(session, body.script().file(), check);
      if (verdict.status() != Status.VERIFIED) {
        throw new Failure("%s", verdict.line());
      }
    }
  }

  /** Runs every check of a file, whatever the earlier ones found. */
  public static List<Verdict> verify(DatabaseSession session, Path file) {
    return Directives.of(session.host(), new Script(file, TextFiles.read(file))).checks().stream()
        .map(check -> verdict(session, file, check))
        .toList();
  }

  private static Verdict verdict(DatabaseSession session, Path file, Directives.Check check) {
    String subject = file + ": the check " + check.name();
    StatementResult result = query(session, check.assertion());
    if (!result.getNextPageToken().isEmpty()) {
      var close =
          CloseStatementRequest.newBuilder()
              .setSessionId(session.id())
              .setPageToken(result.getNextPageToken());
      session.host().call(ProviderGrpc.getCloseStatementMethod(), close.build());
    }
    if (result.getOutcome() != StatementResult.Outcome.SUCCEEDED) {
      return new Verdict(
          Status.ERRORED,
          "%s could not run (%s) %s%s"
              .formatted(subject, result.getOutcome(), result.getError(), result.getRefusal()));
    }
    if (result.getRowsCount() != 1 || result.getColumnsCount() != 1) {
      return new Verdict(Status.ERRORED, subject + " must answer with one row of one column");
    }
    return isTrue(result.getRows(0).getValues(0))
        ? new Verdict(Status.VERIFIED, subject + " holds")
        : new Verdict(Status.FAILED, subject + " does not hold: " + check.assertion());
  }

  /** A second row is enough to refuse the answer. */
  private static StatementResult query(DatabaseSession session, String sql) {
    session.host().require("sessions.statements", "a migration check");
    return session
        .host()
        .call(
            ProviderGrpc.getRunStatementMethod(),
            RunStatementRequest.newBuilder()
                .setSessionId(session.id())
                .setRequestId(Host.randomId())
                .setSql(sql)
                .setAccess(RunStatementRequest.Access.READ_ONLY)
                .setMaxRows(2)
                .build());
  }

  private static boolean isTrue(DataValue value) {
    String text = value.getStringValue() + value.getBytesValue().toStringUtf8();
    return value.getBoolValue()
        || value.getInt64Value() != 0
        || value.getUint64Value() != 0
        || value.getDoubleValue() != 0
        || TRUE_WORDS.contains(text.strip().toLowerCase(Locale.ROOT));
  }
}
