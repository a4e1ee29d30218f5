package ptahydb.workbench.migrate;

import java.util.Locale;
import java.util.Set;
import ptahydb.wire.DataValue;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.RunStatementRequest;
import ptahydb.wire.StatementResult;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.host.Host;

/** Runs the assertions that guard a migration file. */
final class Checks {
  private static final Set<String> TRUE_WORDS = Set.of("t", "true", "1", "y", "yes");

  private Checks() {}

  static void run(DatabaseSession session, Body body) {
    for (Directives.Check check : body.directives().checks()) {
      String subject = body.script().file() + ": the check " + check.name();
      StatementResult result = query(session, check.assertion());
      if (result.getOutcome() != StatementResult.Outcome.SUCCEEDED) {
        throw new Failure(
            "%s could not run (%s) %s%s",
            subject, result.getOutcome(), result.getError(), result.getRefusal());
      }
      if (result.getRowsCount() != 1 || result.getColumnsCount() != 1) {
        throw new Failure("%s must answer with one row of one column", subject);
      }
      if (!isTrue(result.getRows(0).getValues(0))) {
        throw new Failure("%s does not hold: %s", subject, check.assertion());
      }
    }
  }

  /** A second row is enough to refuse the answer, and the session's end releases the rest. */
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
