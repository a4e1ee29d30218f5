package ptahydb.engine.family.topic;

import static ptahydb.generated.TopicConsumer.SHAPE;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ptahydb.generated.TopicConsumer;
import ptahydb.kernel.plan.Change.Alter;

/**
 * How one list of consumers becomes another.
 *
 * @param restarted the consumers whose codec list is emptied, which YDB does only by a drop and a
 *     new addition
 */
public record ConsumerChanges(
    List<TopicConsumer> removed,
    List<TopicConsumer> restarted,
    List<Alter<TopicConsumer>> altered,
    List<TopicConsumer> added) {

  public static ConsumerChanges between(List<TopicConsumer> held, List<TopicConsumer> declared) {
    Map<String, TopicConsumer> unmatched = new LinkedHashMap<>();
    held.forEach(consumer -> unmatched.put(consumer.name(), consumer));
    List<TopicConsumer> restarted = new ArrayList<>();
    List<Alter<TopicConsumer>> altered = new ArrayList<>();
    List<TopicConsumer> added = new ArrayList<>();
    for (TopicConsumer after : Consumers.reached(held, declared)) {
      TopicConsumer before = unmatched.remove(after.name());
      if (before == null) {
        added.add(after);
      } else if (after.supportedCodecs().isEmpty() && !before.supportedCodecs().isEmpty()) {
        restarted.add(after);
      } else if (!SHAPE
          .differing(SHAPE.withDefaults(before), SHAPE.withDefaults(after))
          .isEmpty()) {
        altered.add(new Alter<>(before, after));
      }
    }
    return new ConsumerChanges(List.copyOf(unmatched.values()), restarted, altered, added);
  }

  /** The consumers that lose their position. */
  public List<TopicConsumer> dropped() {
    return Stream.concat(removed.stream(), restarted.stream()).toList();
  }
}
