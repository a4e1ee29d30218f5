package ptahydb.engine.statement;

import ptahydb.kernel.yql.Cursor;

/** What a scheme statement acts on. A kind whose words start another's comes after it. */
public enum ObjectKind {
  TABLE,
  VIEW,
  TOPIC,
  SEQUENCE,
  TRANSFER,
  SECRET,
  OBJECT,
  USER,
  GROUP,
  ASYNC_REPLICATION,
  COORDINATION_NODE,
  STREAMING_QUERY,
  EXTERNAL_DATA_SOURCE,
  EXTERNAL_TABLE,
  RESOURCE_POOL_CLASSIFIER,
  RESOURCE_POOL,
  BACKUP_COLLECTION,
  /** A kind that nothing here reads, or no object at all. */
  OTHER;

  @SuppressWarnings("ImmutableEnumChecker") // Never written, and never handed out.
  private final String[] keywords = name().split("_", -1);

  /** The kind as YQL writes it. */
  public String words() {
    return String.join(" ", keywords);
  }

  static ObjectKind take(Cursor in) {
    for (ObjectKind kind : values()) {
      if (kind != OTHER && in.accept(kind.keywords)) {
        return kind;
      }
    }
    return OTHER;
  }
}
