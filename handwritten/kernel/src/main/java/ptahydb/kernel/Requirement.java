package ptahydb.kernel;

import java.util.List;

/** A capability that a target may lack. The generated {@code Capability} lists them all. */
public interface Requirement extends Mention {
  /** The name Ptah knows it by. */
  String key();

  /** The feature flags that decide it, if any do. */
  List<String> flags();

  @Override
  default String mention() {
    return key();
  }
}
