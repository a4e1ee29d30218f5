package ptahydb.plugin.rpc;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.generated.Changefeed;
import ptahydb.generated.Changefeeds;
import ptahydb.generated.SourceDatabase;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.plugin.wire.Envelopes;
import ptahydb.wire.Envelope;

/** Changefeeds, replications and transfers in the terms of the recordings. */
final class RecordedStreams {
  private RecordedStreams() {}

  /** They keep a connection's settings together, and call a transfer's USING its lambda. */
  static Object nested(Object payload) {
    Map<Object, Object> spec = new HashMap<>((Map<?, ?>) payload);
    Map<Object, Object> connection = new HashMap<>();
    SourceDatabase.SHAPE
        .settings()
        .forEach(setting ->
            Optional.ofNullable(spec.remove(setting.key()))
                .ifPresent(value -> connection.put(setting.key(), value)));
    if (!connection.isEmpty()) {
      spec.put("connection", connection);
    }
    Optional.ofNullable(spec.remove("using")).ifPresent(lambda -> spec.put("lambda", lambda));
    return spec;
  }

  /** They have each changefeed as an object, and omit what is false. */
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
