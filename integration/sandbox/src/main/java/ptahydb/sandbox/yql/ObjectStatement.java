package ptahydb.sandbox.yql;

import java.util.List;
import java.util.Optional;
import ptahydb.sandbox.scheme.SchemePath;

/**
 * {@code CREATE}, {@code ALTER} or {@code DROP} of an object that is little more than its options.
 *
 * @param name as written, and {@code path} the same under the prefix in force
 * @param guarded whether it says IF EXISTS or IF NOT EXISTS
 * @param reset the options that it gives back their defaults
 * @param body the text between DO BEGIN and END DO
 */
public record ObjectStatement(
    Verb verb,
    Kind kind,
    String name,
    SchemePath path,
    boolean guarded,
    List<Clause> columns,
    List<Setting> settings,
    List<String> reset,
    Optional<Body> body) {

  /** A streaming query's text without its comments, and the paths that it names as tables. */
  public record Body(String text, List<SchemePath> paths) {}

  /** Each is named by its keywords. One that starts with another's comes before it. */
  public enum Verb {
    CREATE_OR_REPLACE,
    CREATE,
    ALTER,
    DROP
  }

  /** Named and ordered as the verbs are. */
  public enum Kind {
    SECRET,
    EXTERNAL_DATA_SOURCE,
    EXTERNAL_TABLE,
    RESOURCE_POOL_CLASSIFIER,
    RESOURCE_POOL,
    STREAMING_QUERY
  }
}
