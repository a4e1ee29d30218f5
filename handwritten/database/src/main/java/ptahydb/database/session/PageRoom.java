package ptahydb.database.session;

import com.google.protobuf.Message;
import java.util.List;
import java.util.stream.Stream;
import ptahydb.kernel.Refusal;

/** The room left in one page of a reply, in items and in bytes. */
public final class PageRoom {
  /** The contract's bound on a page, less room for what the reply holds beside the items. */
  public static final int BYTES = (3 << 20) - (16 << 10);

  private static final int FRAMING_BYTES = 6;

  private long items;
  private long bytes = BYTES;

  public PageRoom(int items) {
    this.items = items;
  }

  /** Takes items that must stay together. Once it has turned some away, it takes no others. */
  public boolean takes(List<? extends Message> together) {
    items -= together.size();
    for (Message item : together) {
      bytes -= item.getSerializedSize() + FRAMING_BYTES;
    }
    return items >= 0 && bytes >= 0;
  }

  /** The first of the items, as many as fit and at least one. */
  public static <M extends Message> List<M> fill(int maxItems, Stream<M> items) {
    var room = new PageRoom(maxItems);
    List<M> page = items.takeWhile(item -> room.takes(List.of(item))).toList();
    if (page.isEmpty() && room.bytes < 0) {
      throw tooLarge();
    }
    return page;
  }

  public static Refusal tooLarge() {
    return Refusal.precondition("a row of the result is larger than a page of 3 MiB");
  }
}
