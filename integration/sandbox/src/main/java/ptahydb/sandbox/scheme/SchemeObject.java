package ptahydb.sandbox.scheme;

import java.util.Set;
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

  /** The names of the objects below it, which go with it and keep it from being moved. */
  default Set<String> parts() {
    return Set.of();
  }

  /** Called once the object has a new path, to end whatever was using the old one. */
  default void moved() {}

  /**
   * All that it holds, as text that is equal for equal objects. A table leaves out its own
   * definition.
   */
  default String contents() {
    return toString();
  }

  /** Whether what is granted on the directories above it holds for it too. */
  default boolean inheritsRights() {
    return true;
  }
}
