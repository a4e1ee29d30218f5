package ptahydb.sandbox.table;

/** The ways a statement writes a row. */
public enum WriteMode {
  INSERT,
  UPSERT,
  REPLACE,
  UPDATE,
  DELETE;

  /** Tells whether the write makes a row that is not there. */
  public boolean creates() {
    return this != UPDATE && this != DELETE;
  }
}
