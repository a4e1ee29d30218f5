package ptahydb.engine.source.yql;

import static ptahydb.kernel.Reason.term;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.engine.table.PropertiesRules;
import ptahydb.engine.table.StartingLayouts;
import ptahydb.engine.table.TtlRules;
import ptahydb.generated.ColumnStorage;
import ptahydb.generated.RowTableProperties;
import ptahydb.generated.StoreKind;
import ptahydb.generated.TableTtl;
import ptahydb.generated.Tier;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.model.SplitPoints;
import ptahydb.kernel.model.UnknownKey;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.kernel.type.LiteralReader;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.YqlFault;

/** Reads the settings of a table, and gives them the keys that a YAML table has. */
final class TableSettings {
  private static final String SHARDS =
      RowTableProperties.AUTO_PARTITIONING_MIN_PARTITIONS_COUNT.key();

  /** The keys of a WITH clause. */
  private static final List<String> KEYS =
      Stream.of(
              PropertiesRules.ALTERABLE,
              StartingLayouts.SETTINGS,
              List.of(ColumnStorage.TTL, ColumnStorage.STORE))
          .<Setting<?, ?>>flatMap(List::stream)
          .map(Setting::key)
          .toList();

  private TableSettings() {}

  static List<Entry> read(Cursor in) {
    List<Entry> entries = new ArrayList<>();
    if (in.accept("PARTITION", "BY")) {
      in.expect("HASH");
      entries.add(
          new Entry(
              ColumnStorage.HASH_COLUMNS.key(),
              Declaration.sequence(in.list(() -> Declaration.text(in.name())))));
    }
    if (in.accept("WITH")) {
      in.eachInParentheses(() -> entries.add(value(Settings.key(in), in)));
    }
    return entries;
  }

  /** Reads a value that ALTER TABLE sets. */
  static Entry altered(String key, Cursor in) {
    if (key.equals(ColumnStorage.STORE.key())
        || StartingLayouts.SETTINGS.stream().anyMatch(setting -> setting.key().equals(key))) {
      throw Refusal.unsupported(
          "YDB takes %s only in CREATE TABLE", term(key.toUpperCase(Locale.ROOT)));
    }
    return value(key, in);
  }

  static Mapping asInYaml(Mapping stated) {
    boolean byColumn = storesByColumn(stated);
    return Declaration.mapping(
        stated.entries().stream()
            .flatMap(entry -> byColumn ? Stream.of(ofColumnTable(entry)) : ofRowTable(entry))
            .toList());
  }

  static boolean storesByColumn(Mapping stated) {
    return stated
        .get(ColumnStorage.STORE.key())
        .map(store ->
            Refusal.concerning(term("STORE"), () -> ColumnStorage.STORE.type().read(store)))
        .equals(Optional.of(StoreKind.COLUMN));
  }

  private static Entry ofColumnTable(Entry entry) {
    if (entry.key().equals(SHARDS)) {
      return new Entry(ColumnStorage.PARTITIONS.key(), entry.value());
    }
    if (ColumnStorage.SHAPE.setting(entry.key()).isEmpty()) {
      throw Refusal.unsupported(
          "a column table takes no %s", term(entry.key().toUpperCase(Locale.ROOT)));
    }
    return entry;
  }

  private static Stream<Entry> ofRowTable(Entry entry) {
    if (!entry.key().equals(ColumnStorage.TTL.key())) {
      return Stream.of(entry);
    }
    TableTtl ttl =
        Refusal.concerning(term("TTL"), () -> ColumnStorage.TTL.type().read(entry.value()));
    if (ttl.tiers().size() > 1 || TtlRules.movesRows(ttl)) {
      throw Refusal.unsupported("only a column table takes a TTL with tiers");
    }
    return Binder.encode(RowTableProperties.SHAPE, TtlRules.asSettings(ttl)).entries().stream();
  }

  private static Entry value(String key, Cursor in) {
    if (!KEYS.contains(key)) {
      List<String> known = KEYS.stream().map(one -> one.toUpperCase(Locale.ROOT)).toList();
      throw YqlFault.unsupported(in.after(), "%s", UnknownKey.among(known, key).reason());
    }
    if (key.equals(ColumnStorage.TTL.key())) {
      return new Entry(key, ttl(in));
    }
    if (key.equals(RowTableProperties.PARTITION_AT_KEYS.key())) {
      var points =
          new SplitPoints(
              in.list(() -> in.sees("(") ? in.list(() -> bound(in)) : List.of(bound(in))));
      return new Entry(key, Declaration.text(points.toString()));
    }
    return Settings.entry(key, in);
  }

  private static String bound(Cursor in) {
    return LiteralReader.next(in).text();
  }

  /**
   * Reads {@code Interval(...) [TO EXTERNAL DATA SOURCE path | DELETE], ... ON column [AS unit]}.
   */
  private static Mapping ttl(Cursor in) {
    List<Mapping> tiers = new ArrayList<>();
    do {
      if (!in.sees("INTERVAL", "(")) {
        throw in.expected("a TTL such as Interval('P30D') ON created_at");
      }
      List<Entry> tier = new ArrayList<>(List.of(Settings.entry(Tier.INTERVAL.key(), in)));
      if (in.accept("TO")) {
        in.expect("EXTERNAL", "DATA", "SOURCE");
        tier.add(named(Tier.EXTERNAL_SOURCE, in));
      } else {
        in.accept("DELETE");
      }
      tiers.add(Declaration.mapping(tier));
    } while (in.accept(","));
    in.expect("ON");
    List<Entry> ttl =
        new ArrayList<>(
            List.of(
                named(TableTtl.COLUMN, in),
                new Entry(TableTtl.TIERS.key(), Declaration.sequence(tiers))));
    if (in.accept("AS")) {
      ttl.add(named(TableTtl.UNIT, in));
    }
    return Declaration.mapping(ttl);
  }

  private static Entry named(Setting<?, ?> setting, Cursor in) {
    return new Entry(setting.key(), Declaration.text(in.name()));
  }
}
