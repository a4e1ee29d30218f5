package ptahydb.workbench.rules;

import com.google.protobuf.Message;
import java.util.List;

/** What the stores of revisions, repeatables, log entries and tags have in common. */
final class Stores {
  /** The most rows that one complete read may ask for. */
  static final int MAX_ROWS = 10_000;

  private static final int MAX_MESSAGE_BYTES = 3 << 20;

  /** Years 1 to 9999. The first instant is Go's zero time, which stands for no time at all. */
  private static final long FIRST_SECOND = -62_135_596_800L;

  private static final long LAST_SECOND = 253_402_300_799L;

  private Stores() {}

  static Field scope(Field request) {
    return request
        .at("scope")
        .all(Syntax.NOT_BLANK, "table")
        .optional(Syntax.TEXT, "transaction_id", "schema", "table");
  }

  /** A reply names the store and the request that it answers. */
  static Field receipt(Field reply, Field request) {
    return reply.keeps(request, "scope", "request_id");
  }

  /** A whole read, which has no rows if the store is missing. */
  static List<Field> snapshot(Field reply, Field request, String rows, String key) {
    reply.keeps(request, "scope").present("complete");
    reply.atMost((int) request.number("max_" + rows), rows);
    if (!reply.has("exists")) {
      reply.absent("when the store is missing", rows);
    }
    return reply.uniqueBy(rows, key);
  }

  static Field small(Field message) {
    return message.must(
        message.as(Message.class).getSerializedSize() <= MAX_MESSAGE_BYTES,
        "must take at most 3 MiB");
  }

  /** The fields {@code NAME_seconds} and {@code NAME_nanos}. */
  static void time(Field holder, String name) {
    holder.between(FIRST_SECOND, LAST_SECOND, name + "_seconds");
    holder.between(0, 999_999_999, name + "_nanos");
  }

  static void statedTime(Field holder, String name) {
    time(holder, name);
    Field seconds = holder.at(name + "_seconds");
    seconds.must(
        !seconds.holds(FIRST_SECOND) || holder.has(name + "_nanos"), "must not be the zero time");
  }
}
