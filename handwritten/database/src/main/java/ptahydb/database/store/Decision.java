package ptahydb.database.store;

import com.google.protobuf.ByteString;

/** What to do about a row, having seen it. */
public sealed interface Decision<M> {
  record Put<M>(M record, ByteString body) implements Decision<M> {
    public Put(M record) {
      this(record, ByteString.EMPTY);
    }
  }

  /** Also right for a row that is not there. */
  record Remove<M>() implements Decision<M> {}

  /** The row is not the one that the caller expected. */
  record Conflict<M>() implements Decision<M> {}
}
