package ptahydb.engine.script;

import java.util.EnumSet;
import java.util.Iterator;
import java.util.Set;
import ptahydb.engine.script.Workload.Work;
import ptahydb.kernel.yql.Splitter;
import ptahydb.kernel.yql.Statement;
import ptahydb.kernel.yql.YqlFault;
import ptahydb.kernel.yql.YqlText;

/** How YDB runs one query. */
public enum QueryKind {
  /** No statement at all, which YDB refuses. */
  EMPTY,
  /** Data statements, which commit together. */
  DATA,
  /** Data statements and a call whose action cannot be seen, which may change the schema. */
  DATA_UNLESS_CALLED,
  /** One ANALYZE, which changes neither schema nor rows and runs outside a transaction. */
  ANALYZE,
  /** One scheme statement, which applies whole. */
  SCHEME,
  /** Anything that applies in steps: several scheme statements, a block of them, a BATCH. */
  STEPWISE;

  public static QueryKind of(String yql) {
    var workload = new Workload();
    Set<Work> work = EnumSet.noneOf(Work.class);
    Statement last = null;
    int running = 0;
    try {
      Iterator<Statement> statements = new Splitter(YqlText.of(yql)).stream().iterator();
      if (!statements.hasNext()) {
        return EMPTY;
      }
      while (statements.hasNext()) {
        Statement statement = statements.next();
        work.addAll(workload.of(statement));
        if (!statement.isDefinition()) {
          last = statement;
          running++;
        }
      }
    } catch (YqlFault fault) {
      throw fault.refusal();
    }
    if (work.contains(Work.SCHEME) && running == 1 && last != null && !Workload.isBlock(last)) {
      return last.cursor().sees("ANALYZE") ? ANALYZE : SCHEME;
    }
    boolean unseen = work.remove(Work.UNSEEN);
    work.remove(Work.ROWS);
    if (!work.isEmpty()) {
      return STEPWISE;
    }
    return unseen ? DATA_UNLESS_CALLED : DATA;
  }
}
