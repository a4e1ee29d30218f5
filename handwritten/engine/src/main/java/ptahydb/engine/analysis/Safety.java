package ptahydb.engine.analysis;

import com.google.errorprone.annotations.CompileTimeConstant;
import java.util.Optional;
import ptahydb.engine.statement.Head;
import ptahydb.engine.statement.ObjectKind;
import ptahydb.kernel.Reason;
import ptahydb.kernel.yql.Cursor;

/**
 * What a statement may do to a database. Only what is recognized is judged: the rest is UNKNOWN.
 *
 * @param reason absent exactly for common DDL, which Ptah assesses itself
 */
public record Safety(Impact impact, Optional<Reason> reason) {
  /** The contract's dispositions. */
  public enum Impact {
    COMMON_DDL,
    BEHAVIORAL,
    DESTRUCTIVE,
    UNKNOWN
  }

  private static final Safety COMMON = new Safety(Impact.COMMON_DDL, Optional.empty());
  private static final Safety UNKNOWN =
      judged(Impact.UNKNOWN, "the effects of this statement are not modeled; review it");
  private static final Safety RESETS_QUERY =
      destructive("replacing the text of a streaming query discards its checkpoints");

  public static Safety of(Head head) {
    return switch (head.verb()) {
      case DROP -> drop(head);
      case CREATE_OR_REPLACE -> replace(head);
      case ALTER -> alter(head);
      case CREATE ->
          head.kind() == ObjectKind.TABLE && !fillsFromQuery(head.rest()) ? COMMON : UNKNOWN;
      case UPSERT, NONE -> UNKNOWN;
    };
  }

  private static Safety drop(Head head) {
    return switch (head.kind()) {
      case TOPIC -> destructive("dropping a topic loses its messages and its consumers' positions");
      case TRANSFER ->
          destructive("dropping a transfer loses the position of the consumer it created");
      case COORDINATION_NODE ->
          destructive("dropping a coordination node loses its semaphores and rate limiters");
      case STREAMING_QUERY -> destructive("dropping a streaming query loses its checkpoints");
      case SECRET -> destructive("dropping a secret loses its value, which cannot be read back");
      case ASYNC_REPLICATION ->
          head.cascades()
              ? destructive("dropping a replication with CASCADE drops its replica tables")
              : behavioral("dropping a replication stops the updates of its replica tables");
      case EXTERNAL_DATA_SOURCE, EXTERNAL_TABLE ->
          behavioral("queries lose their access to the external data, which itself stays");
      default -> UNKNOWN;
    };
  }

  private static Safety replace(Head head) {
    return switch (head.kind()) {
      case STREAMING_QUERY -> head.guarded() ? UNKNOWN : RESETS_QUERY;
      case EXTERNAL_DATA_SOURCE, EXTERNAL_TABLE ->
          behavioral("replacing an external object changes what queries read through it");
      default -> UNKNOWN;
    };
  }

  private static Safety alter(Head head) {
    return switch (head.kind()) {
      case TOPIC ->
          head.rest().skipPast("DROP", "CONSUMER")
              ? destructive("dropping a consumer loses its position in the topic")
              : UNKNOWN;
      case STREAMING_QUERY ->
          head.rest().skipPast("AS", "DO", "BEGIN")
              ? RESETS_QUERY
              : behavioral("altering a streaming query changes whether and where it runs");
      case TABLE -> !head.guarded() && addsOneColumn(head.rest()) ? COMMON : UNKNOWN;
      default -> UNKNOWN;
    };
  }

  private static boolean addsOneColumn(Cursor in) {
    if (!in.accept("ADD") || in.sees("INDEX") || in.sees("FAMILY") || in.sees("CHANGEFEED")) {
      return false;
    }
    return !in.until(",").atEnd() && in.atEnd();
  }

  private static boolean fillsFromQuery(Cursor in) {
    in.until("AS");
    return !in.atEnd();
  }

  private static Safety destructive(@CompileTimeConstant String reason) {
    return judged(Impact.DESTRUCTIVE, reason);
  }

  private static Safety behavioral(@CompileTimeConstant String reason) {
    return judged(Impact.BEHAVIORAL, reason);
  }

  private static Safety judged(Impact impact, @CompileTimeConstant String reason) {
    return new Safety(impact, Optional.of(Reason.of(reason)));
  }
}
