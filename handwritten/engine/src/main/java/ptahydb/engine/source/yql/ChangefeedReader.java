package ptahydb.engine.source.yql;

import java.util.ArrayList;
import java.util.List;
import ptahydb.generated.Changefeed;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.ScalarType;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.kernel.yql.Cursor;

/** Reads the changefeed of {@code ALTER TABLE ... ADD CHANGEFEED} into the keys that YAML has. */
final class ChangefeedReader {
  private ChangefeedReader() {}

  /** Reads {@code name WITH (...)}. */
  static Mapping read(Cursor in) {
    List<Entry> entries = new ArrayList<>();
    entries.add(new Entry(Changefeed.NAME.key(), Declaration.text(in.name())));
    in.expect("WITH");
    Settings.list(in).forEach(option -> entries.add(respelled(option)));
    return Declaration.mapping(entries);
  }

  private static Entry respelled(Entry option) {
    if (option.key().equals("barriers_interval")) {
      return new Entry(Changefeed.RESOLVED_TIMESTAMPS.key(), option.value());
    }
    if (option.key().equals(Changefeed.TOPIC_AUTO_PARTITIONING.key())) {
      boolean on =
          Refusal.concerning(
              Changefeed.TOPIC_AUTO_PARTITIONING,
              () -> ScalarType.Toggle.SWITCH.read(option.value()));
      return new Entry(option.key(), ScalarType.Toggle.BOOLEAN.write(on));
    }
    return option;
  }
}
