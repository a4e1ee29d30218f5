package ptahydb.workbench.source;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.parser.Parser;
import ptahydb.workbench.Failure;
import ptahydb.workbench.TextFiles;

/**
 * Refuses a YAML text at the event that passes a limit, before any of it is built. An alias counts
 * as all that it stands for.
 */
final class BoundedYaml implements Parser {
  private static final int MAX_DEPTH = 128;

  /** Some 25,000 tables of 20 columns. */
  private static final int MAX_NODES = 2_000_000;

  private record Size(long nodes, long characters) {
    Size plus(Size other) {
      return new Size(nodes + other.nodes, characters + other.characters);
    }

    Size minus(Size other) {
      return new Size(nodes - other.nodes, characters - other.characters);
    }
  }

  private record Open(Optional<Anchor> anchor, Size before) {}

  private static final Size COLLECTION = new Size(1, 0);

  /** What an anchor stands for while it is open: an alias inside it would never end. */
  private static final Size ENDLESS = new Size(MAX_NODES, 0);

  private final YamlFile file;
  private final Parser events;
  private final Deque<Open> open = new ArrayDeque<>();
  private final Map<Anchor, Size> anchored = new HashMap<>();
  private Size total = new Size(0, 0);

  BoundedYaml(YamlFile file, Parser events) {
    this.file = file;
    this.events = events;
  }

  @Override
  public Event next() {
    Event event = events.next();
    switch (event) {
      case ScalarEvent scalar -> {
        var size = new Size(1, scalar.getValue().length());
        scalar.getAnchor().ifPresent(anchor -> anchored.put(anchor, size));
        total = total.plus(size);
      }
      case AliasEvent alias ->
          total = total.plus(anchored.getOrDefault(alias.getAlias(), COLLECTION));
      case CollectionStartEvent start -> {
        start.getAnchor().ifPresent(anchor -> anchored.put(anchor, ENDLESS));
        open.push(new Open(start.getAnchor(), total));
        total = total.plus(COLLECTION);
      }
      case CollectionEndEvent _ -> {
        Open ended = open.pop();
        ended.anchor().ifPresent(anchor -> anchored.put(anchor, total.minus(ended.before())));
      }
      default -> {}
    }
    if (open.size() > MAX_DEPTH) {
      throw new Failure(
          "%s: YAML is nested at most %d levels deep", file.place(event.getStartMark()), MAX_DEPTH);
    }
    if (total.nodes() > MAX_NODES || total.characters() > TextFiles.MAX_MEBIBYTES << 20) {
      throw new Failure(
          "%s: with its aliases expanded, a YAML file holds at most %d nodes and %d MiB; split it",
          file.place(event.getStartMark()), MAX_NODES, TextFiles.MAX_MEBIBYTES);
    }
    return event;
  }

  @Override
  public boolean hasNext() {
    return events.hasNext();
  }

  @Override
  public boolean checkEvent(Event.ID choice) {
    return events.checkEvent(choice);
  }

  @Override
  public Event peekEvent() {
    return events.peekEvent();
  }
}
