package ptahydb.sandbox.yql;

import java.util.List;
import java.util.Optional;
import ptahydb.sandbox.scheme.SchemePath;

/**
 * A statement on an async replication or a transfer.
 *
 * @param items each source as written, with its target; a transfer has one
 * @param lambda a transfer's, as written
 */
public record FollowerStatement(
    ObjectStatement.Verb verb,
    boolean transfer,
    SchemePath path,
    List<Item> items,
    Optional<String> lambda,
    List<Setting> settings,
    boolean cascade) {
  /** What is read, and the table or directory that is written. */
  public record Item(String source, SchemePath target) {}
}
