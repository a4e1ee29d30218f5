package ptahydb.sandbox.scheme;

import tech.ydb.proto.scheme.SchemeOperationProtos.Entry;

/** What a path holds. */
public interface SchemeObject {
  Entry.Type entryType();

  /** An object of a type that is newer than the bindings states its number itself. */
  default int entryNumber() {
    return entryType().getNumber();
  }

  /** Called once the object has left the tree, to end whatever was using it. */
  default void dropped() {}

  /** Called once the object has a new path, to end whatever was using the old one. */
  default void moved() {}
}
