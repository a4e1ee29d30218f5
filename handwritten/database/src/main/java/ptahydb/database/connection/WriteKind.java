package ptahydb.database.connection;

/** What a write is made of, which decides how much a refusal proves about it. */
public enum WriteKind {
  /** One scheme statement or one native request, which YDB applies whole. */
  SCHEME_CHANGE,
  /** Plain data statements, which commit together, or one ANALYZE. */
  DATA,
  /** Anything YDB applies in steps: several scheme statements, a block of them, a BATCH. */
  STEPWISE,
  /** A query in a transaction that its failure ends, so that no commit ever follows. */
  UNCOMMITTED
}
