package ptahydb.database.session;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.UUID;
import ptahydb.kernel.Refusal;
import tech.ydb.proto.ValueProtos.Value;

/**
 * Where the latest paged reads of a session stopped. A key can be far longer than the contract's
 * page token and is the user's data, so the token only names it.
 */
public final class Bookmarks {
  private static final int KEPT = 64;

  private record Bookmark(Object read, List<Value> after) {}

  private final SequencedMap<String, Bookmark> marks = new LinkedHashMap<>();

  Bookmarks() {}

  /**
   * Returns the token that resumes after a key.
   *
   * @param read what a request must repeat to use the token
   */
  public synchronized String mark(Object read, List<Value> after) {
    String token = UUID.randomUUID().toString();
    marks.put(token, new Bookmark(read, List.copyOf(after)));
    if (marks.size() > KEPT) {
      marks.pollFirstEntry();
    }
    return token;
  }

  /** The key to resume after, which is empty for the empty token. */
  public synchronized List<Value> after(Object read, String token) {
    Bookmark mark = token.isEmpty() ? new Bookmark(read, List.of()) : marks.get(token);
    if (mark == null || !mark.read().equals(read)) {
      throw Refusal.invalid(
          "the page token is not of this read, or the table has changed its columns since");
    }
    return mark.after();
  }
}
