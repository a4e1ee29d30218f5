package ptahydb.sandbox.scheme;

import tech.ydb.proto.scheme.SchemeOperationProtos.Entry;

/** What a path holds. */
public interface SchemeObject {
  Entry.Type entryType();

  /** Called once the object has left the tree, to end whatever was using it. */
  default void dropped() {}
}
