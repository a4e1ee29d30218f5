package ptahydb.database.session;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.term;

import java.util.Optional;
import ptahydb.database.connection.Connection;
import ptahydb.database.connection.PathPrefix;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.engine.dev.Confinement;
import ptahydb.engine.dev.Escape;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.yql.YqlFault;
import ptahydb.wire.ydb.scheme.Entry;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;

/**
 * A directory that stands for a whole database. A pragma before each query resolves relative paths
 * in it; the guard refuses all that the pragma does not confine.
 *
 * @param root its absolute path
 * @param trusted whether the operator lets the session's text reach outside
 */
public record Realm(String root, boolean trusted) {
  /** The statement that leads every query of the session. */
  public String pragma() {
    return new PathPrefix(root).pragma();
  }

  /** Leaves the directory in place, or refuses. What a write did is read back, never assumed. */
  public void makeOn(Connection connection) {
    Entry entry = connection.describePath(root).orElseGet(() -> made(connection));
    if (entry.getType() != Entry.Type.DIRECTORY) {
      throw Refusal.precondition(
          "the dev realm %s is an entry of type %s, not a directory",
          name(root), term(entry.getType().name()));
    }
  }

  private Entry made(Connection connection) {
    WriteOutcome outcome = connection.makeDirectory(root);
    if (outcome.answered(StatusCode.UNAUTHORIZED)) {
      throw Refusal.precondition(
          "this user may not create the dev realm %s (UNAUTHORIZED); grant it ydb.granular.create_directory on the database",
          name(root));
    }
    return connection
        .describePath(root)
        .orElseThrow(() ->
            Refusal.precondition(
                "the dev realm %s could not be created: %s",
                name(root),
                outcome.fault().orElse(Reason.of("YDB accepted the change but does not show it"))));
  }

  /** The first place where a text that someone wrote would leave the realm. */
  public Optional<YqlFault> escape(String yql) {
    return confinement().ofText(yql).map(Realm::fault);
  }

  /** The same for a statement of a planned operation. */
  public Optional<YqlFault> plannedEscape(String yql) {
    return confinement().ofPlanned(yql, root).map(Realm::fault);
  }

  private Confinement confinement() {
    return new Confinement(false, trusted);
  }

  private static YqlFault fault(Escape escape) {
    return new YqlFault(
        YqlFault.Code.UNSUPPORTED,
        escape.at(),
        Reason.of("a dev realm cannot confine %s", escape.operation()));
  }
}
