package ptahydb.engine.source.yql;

import java.util.List;
import ptahydb.engine.source.SourceValues.Sourced;
import ptahydb.engine.table.TableDeclaration;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.yql.YqlText;

/**
 * What the documents of one load declare.
 *
 * @param values the standalone objects, and the settings of each table that states some
 * @param creations every CREATE in order, also one that IF NOT EXISTS left without effect
 */
public record YqlSchema(
    List<Table> tables,
    List<Sourced<Origin>> values,
    List<Creation> creations,
    CommonReader common,
    AccessReader access) {
  /** The bytes of a statement in a document, which is named by its place in the load. */
  public record Origin(int document, YqlText text, int start, int end) {}

  public record Table(TableDeclaration declaration, Origin origin) {}

  /**
   * One CREATE statement.
   *
   * @param noun what it creates, such as {@code table} or {@code coordination node}
   * @param guarded whether it says IF NOT EXISTS
   * @param repeated whether an earlier statement had created the object
   */
  public record Creation(
      int document, String noun, SchemePath path, boolean guarded, boolean repeated) {
    /** Its path is that of its topic, below its table. */
    public static final String CHANGEFEED = "changefeed";
  }
}
