package ptahydb.engine.family.changefeed;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import ptahydb.engine.family.topic.ConsumerChanges;
import ptahydb.engine.family.topic.Consumers;
import ptahydb.generated.Changefeed;
import ptahydb.generated.Changefeeds;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.plan.Change;

/**
 * How one table's changefeeds become others, each list in name order. Streams that an async
 * replication owns are in none.
 *
 * @param removed those that go, and those that change an option of their stream, which YDB does
 *     only by a drop and a new addition
 * @param kept those that stay, though their topic may change
 */
public record FeedChanges(
    List<Changefeed> removed, List<Changefeed> added, List<Change.Alter<Changefeed>> kept) {
  private static final List<Setting<Changefeed, ?>> STREAM = Changefeed.SHAPE.group("stream");

  public static FeedChanges between(Changefeeds held, Changefeeds declared) {
    SortedMap<String, Changefeed> removed = own(held);
    List<Changefeed> added = new ArrayList<>();
    List<Change.Alter<Changefeed>> kept = new ArrayList<>();
    for (Changefeed feed : own(declared).values()) {
      Changefeed before = removed.get(feed.name());
      if (before == null) {
        added.add(feed);
      } else if (restarts(before, feed)) {
        added.add(withTransfers(before, feed));
      } else {
        kept.add(new Change.Alter<>(before, withTransfers(before, feed)));
        removed.remove(feed.name());
      }
    }
    return new FeedChanges(List.copyOf(removed.values()), added, kept);
  }

  static SortedMap<String, Changefeed> own(Changefeeds feeds) {
    SortedMap<String, Changefeed> own = new TreeMap<>();
    feeds.changefeeds().stream()
        .filter(feed -> feed.replica().isEmpty())
        .forEach(feed -> own.put(feed.name(), feed));
    return own;
  }

  /**
   * No declaration can know the count of partitions that YDB chose, so both sides must name one.
   */
  private static boolean restarts(Changefeed held, Changefeed declared) {
    Changefeed before = Changefeed.SHAPE.withDefaults(held);
    Changefeed after = Changefeed.SHAPE.withDefaults(declared);
    return STREAM.stream().anyMatch(option -> !option.same(before, after))
        || (held.topicMinActivePartitions().isPresent()
            && declared.topicMinActivePartitions().isPresent()
            && !Changefeed.TOPIC_MIN_ACTIVE_PARTITIONS.same(held, declared));
  }

  private static Changefeed withTransfers(Changefeed held, Changefeed declared) {
    return ChangefeedRules.with(
        declared, Consumers.reached(held.consumers(), declared.consumers()));
  }

  static ConsumerChanges consumers(Change.Alter<Changefeed> kept) {
    return ConsumerChanges.between(kept.held().consumers(), kept.declared().consumers());
  }
}
