package ptahydb.workbench.migrate;

import com.google.protobuf.Message;
import io.grpc.MethodDescriptor;
import ptahydb.wire.MetadataScope;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.DatabaseSession;

/**
 * Where a run keeps its records.
 *
 * @param schema the directory of all the stores; empty for the database's root
 * @param table the revision table, after which the log and the repeatable record are named
 */
public record Storage(DatabaseSession session, String schema, String table) {

  /** The most rows that Ptah reads from a store at once. */
  static final int MAX_ROWS = 10_000;

  public History history() {
    return new History(this, "");
  }

  public Repeatables repeatables() {
    return new Repeatables(this);
  }

  public Metadata log() {
    return metadata(MetadataScope.Kind.LOG, table + "_log");
  }

  public Metadata tags() {
    return metadata(MetadataScope.Kind.TAGS, "ptah_migration_tags");
  }

  <Q extends Message, R> R call(MethodDescriptor<Q, R> method, Q request) {
    return session.host().call(method, request);
  }

  /** The results of all the stores call success APPLIED. */
  static void expectApplied(String what, Enum<?> outcome) {
    if (!outcome.name().equals("APPLIED")) {
      throw new Failure("the outcome of %s is %s", what, outcome);
    }
  }

  private Metadata metadata(MetadataScope.Kind kind, String name) {
    return new Metadata(
        this,
        MetadataScope.newBuilder()
            .setSessionId(session.id())
            .setSchema(schema)
            .setTable(name)
            .setKind(kind)
            .build());
  }
}
