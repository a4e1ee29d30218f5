package ptahydb.plugin.rpc;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ptahydb.generated.Changefeed;
import ptahydb.generated.Changefeeds;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.plugin.wire.Envelopes;
import ptahydb.wire.Envelope;

/**
 * Changefeeds in the terms of the recordings, which have them as objects and omit what is false.
 */
final class RecordedStreams {
  private RecordedStreams() {}

  static Stream<Object> changefeeds(Envelope facet) {
    if (!(Envelopes.value(facet, Representation.DESIRED).value()
        instanceof Changefeeds(List<Changefeed> feeds))) {
      return Stream.empty();
    }
    return feeds.stream()
        .map(feed -> {
          Map<Object, Object> spec =
              new HashMap<>(
                  (Map<?, ?>)
                      Recordings.plain(
                          Binder.encode(Changefeed.SHAPE, Changefeed.SHAPE.withoutDefaults(feed))));
          spec.put("mode", feed.mode().name());
          spec.put("format", feed.format().name());
          return Map.of(
              "kind",
              "ptah.run/ydb/changefeed",
              "schema",
              facet.getOwner().getSchema(),
              "parent",
              facet.getOwner().getName(),
              "name",
              feed.name(),
              "spec",
              spec);
        });
  }
}
