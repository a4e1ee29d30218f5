package ptahydb.engine.table;

import ptahydb.generated.RebuildMark;
import ptahydb.generated.RebuildStage;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Subject;

/**
 * The three paths of a rebuild: the table's own, the new table's before the swap, the old one's
 * after.
 */
public record RebuildPaths(SchemePath table, SchemePath fresh, SchemePath retired) {
  public static final String FRESH_PREFIX = "__ptah_rebuild_";
  public static final String RETIRED_PREFIX = "__ptah_replaced_";

  public static RebuildPaths of(Subject table, RebuildStage stage) {
    return beside(table.path(), stage.fresh(), stage.retired());
  }

  /** The paths that the mark on the table at a path names. */
  public static RebuildPaths of(SchemePath marked, RebuildMark mark) {
    return beside(new SchemePath(marked.directory(), mark.table()), mark.fresh(), mark.retired());
  }

  public static RebuildPaths beside(SchemePath table, String fresh, String retired) {
    return new RebuildPaths(
        table,
        new SchemePath(table.directory(), fresh),
        new SchemePath(table.directory(), retired));
  }
}
