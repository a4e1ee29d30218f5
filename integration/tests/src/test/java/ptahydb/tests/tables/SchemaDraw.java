package ptahydb.tests.tables;

import static ptahydb.tests.tables.Facts.BLOOM;
import static ptahydb.tests.tables.Facts.BY_LOAD;
import static ptahydb.tests.tables.Facts.BY_SIZE;
import static ptahydb.tests.tables.Facts.MAX;
import static ptahydb.tests.tables.Facts.MIN;
import static ptahydb.tests.tables.Facts.REPLICAS;
import static ptahydb.tests.tables.Facts.SIZE;
import static ptahydb.tests.tables.Facts.TIERS;
import static ptahydb.tests.tables.Facts.TTL;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import ptahydb.sandbox.core.Flag;
import ptahydb.sandbox.core.Line;
import ptahydb.sandbox.core.Release;

/**
 * Draws a schema that a server can hold, and then another from it by drawing some parts again. The
 * second may need what the server lacks, or what no plan can do.
 */
final class SchemaDraw {
  private static final List<String> PATHS = List.of("items", "app/orders");
  private static final List<String> PLAIN_COLUMNS = List.of("a", "b", "c");
  private static final List<String> GLOBAL_INDEXES = List.of("first", "second");

  /** The rows hold small numbers, which each of these types takes from any other. */
  private static final Object[] TYPES = {"Int32", "Int64", "Uint32", "Uint64", "Utf8"};

  private final Random random;
  private final Release release;

  /** How often a part is drawn although the server lacks it. */
  private double daring;

  SchemaDraw(long seed, Release release) {
    // The first numbers of neighbouring seeds are alike.
    this.random = new Random(new SplittableRandom(seed).nextLong());
    this.release = release;
  }

  Map<String, Facts> first() {
    Map<String, Facts> schema = new TreeMap<>();
    PATHS.stream()
        .filter(_ -> schema.isEmpty() || chance(0.4))
        .forEach(path -> schema.put(path, table()));
    return schema;
  }

  Map<String, Facts> second(Map<String, Facts> first) {
    daring = 0.03;
    Map<String, Facts> schema = new TreeMap<>();
    for (String path : PATHS) {
      if (!first.containsKey(path) && chance(0.15)) {
        schema.put(path, table());
      } else if (first.containsKey(path) && !chance(0.06)) {
        schema.put(path, changed(first.get(path)));
      }
    }
    return schema.equals(first) ? second(first) : schema;
  }

  private Facts table() {
    Facts table =
        new Facts()
            .set("primary_key", "id")
            .set("columns.id.type", "Uint64")
            .set("columns.k.type", "Int32");
    table.set("columns.k.not_null", true).set("columns.body.type", "Utf8");
    if (chance(0.22)) {
      table
          .set("columns.at.type", "Timestamp")
          .set("primary_key", pick("at,id", "at,id", "id"))
          .set("column_store.partitions", pick(1, 4));
      table.set("column_store.hash_columns", pick("id", ""));
    } else if (chance(0.14)) {
      table.set("columns.id.type", "BigSerial");
    }
    PLAIN_COLUMNS.stream().filter(_ -> chance(0.75)).forEach(name -> column(table, name, 0.25));
    parts(table).stream().filter(_ -> chance(0.4)).forEach(Runnable::run);
    if (chance(0.3)) {
      fixedPart(table);
    }
    return repaired(table);
  }

  private Facts changed(Facts before) {
    Facts table = before.copy();
    List<Runnable> parts = parts(table);
    for (int left = 1 + random.nextInt(5); left > 0; left--) {
      parts.get(random.nextInt(parts.size())).run();
    }
    if (chance(0.2)) {
      fixedPart(table);
    }
    if (chance(daring) && table.has("column_store")) {
      table.set("column_store.partitions", 2);
    }
    return repaired(table);
  }

  /** What YDB can change in place, each as the act of drawing it again. */
  private List<Runnable> parts(Facts table) {
    Runnable columns = () -> columns(table);
    Runnable rename = () -> rename(table);
    if (table.has("column_store")) {
      return List.of(
          columns,
          rename,
          () -> localIndex(table),
          () -> localIndex(table),
          () -> columnTtl(table));
    }
    List<Runnable> parts =
        new ArrayList<>(
            List.of(
                columns,
                rename,
                () -> loosen(table),
                () -> settings(table, ""),
                () -> settings(table, ""),
                () -> table.set(BLOOM, pick("ENABLED", "DISABLED", "")),
                () -> ttl(table),
                () -> family(table),
                () -> family(table),
                () -> globalIndex(table),
                () -> globalIndex(table),
                () -> indexSettings(table),
                () -> indexSettings(table),
                () -> searchIndex(table)));
    if (serial(table)) {
      Runnable sequence =
          () ->
              table
                  .set("columns.id.identity_start", pick("", 100, 200))
                  .set("columns.id.identity_increment", pick("", 5, 7));
      parts.addAll(Collections.nCopies(4, sequence));
    }
    return parts;
  }

  /** Draws again something that only a rebuild changes. */
  private void fixedPart(Facts table) {
    if (table.has("column_store") && !chance(daring)) {
      return;
    }
    String column = "columns." + pick(PLAIN_COLUMNS.toArray()) + ".";
    switch (random.nextInt(6)) {
      case 0 -> table.set("primary_key", pick("id", "id,k", "k,id"));
      case 1 -> table.set("columns.id.type", pick(TYPES));
      case 2 ->
          table.set("columns.id.nullable_key", table.has("columns.id.nullable_key") ? "" : true);
      case 3 -> {
        boolean uniform = chance(0.5);
        table
            .set("uniform_partitions", uniform ? pick(2, 4) : "")
            .set("partition_at_keys", uniform ? "" : "10, 20")
            .set(MIN, "");
      }
      case 4 -> table.set(column + "not_null", table.has(column) ? true : "");
      default -> table.set(column + "type", table.has(column) ? pick(TYPES) : "");
    }
  }

  private void columns(Facts table) {
    String name = pick(PLAIN_COLUMNS.toArray()).toString();
    if (table.has("columns." + name + ".")) {
      table.under("columns." + name + ".").clear();
    } else {
      column(table, name, may(Flag.ADD_COLUMN_WITH_DEFAULT) ? 0.3 : 0);
    }
  }

  private void column(Facts table, String name, double filled) {
    String at = "columns." + name + ".";
    table.set(at + "type", pick(TYPES));
    if (!table.has("column_store") && chance(filled)) {
      table.set(at + "default", pick(7, 8)).set(at + "not_null", pick(true, ""));
    }
  }

  private void loosen(Facts table) {
    String at = "columns." + pick(PLAIN_COLUMNS.toArray()) + ".";
    if (table.has(at + "not_null") && chance(0.6)) {
      table.set(at + "not_null", "");
    } else if (table.has(at) && may(Flag.SET_DROP_DEFAULT)) {
      table.set(at + "default", pick(7, 8, ""));
    }
  }

  private void settings(Facts table, String at) {
    Map<String, Object> drawn = new TreeMap<>();
    drawn.put(BY_SIZE, pick("ENABLED", "DISABLED", ""));
    drawn.put(SIZE, pick(64, 512, ""));
    drawn.put(BY_LOAD, pick("ENABLED", "DISABLED", ""));
    drawn.put(MIN, pick(1, 2, 5, ""));
    drawn.put(MAX, pick(8, 16, ""));
    drawn.put(REPLICAS, pick("PER_AZ:1", "ANY_AZ:2", "PER_AZ:0", ""));
    drawn.forEach(
        (name, value) -> table.set(at + name, chance(0.5) ? value : table.get(at + name)));
    if (table.get(at + BY_SIZE).equals("DISABLED")) {
      table.set(at + SIZE, "");
    }
  }

  private void ttl(Facts table) {
    table.under(TTL).clear();
    table.under("indexes.search").clear();
    String column = pick("at", "epoch", "").toString();
    if (chance(0.5)) {
      table.set("columns.at.type", "").set("columns.epoch.type", "");
    }
    if (!column.isEmpty()) {
      boolean counted = column.equals("epoch");
      table
          .set("columns." + column + ".type", counted ? "Uint64" : "Timestamp")
          .set(TTL + "column", column)
          .set(TTL + "interval", pick("PT1H", "PT24H", "PT1H30M"))
          .set(
              TTL + "unit",
              counted ? pick("seconds", "milliseconds", "microseconds", "nanoseconds") : "");
    }
  }

  private void columnTtl(Facts table) {
    table.under(TTL).clear();
    table.under(TIERS).clear();
    if (!table.get("primary_key").startsWith("at") || chance(0.25)) {
      return;
    }
    if (may(Flag.TIERING) && chance(0.6)) {
      table
          .set(TIERS + "column", "at")
          .set(TIERS + "tiers.0.interval", pick("PT1H", "PT2H"))
          .set(TIERS + "tiers.0.external_source", Rig.COLD_STORAGE)
          .set(TIERS + "tiers.1.interval", pick("PT24H", "PT48H", ""));
    } else {
      table.set(TTL + "column", "at").set(TTL + "interval", pick("PT1H", "PT24H"));
    }
  }

  private void family(Facts table) {
    String name = pick("default", "cold", "cold", "hot").toString();
    String at = "column_families." + name + ".";
    table.under(at).clear();
    if (chance(0.85)) {
      table
          .set(at + "compression", pick("lz4", "off", ""))
          .set(at + "data", pick("ssd", "hdd", ""))
          .set(at + "cache_mode", may(Flag.CACHE_MODES) ? pick("regular", "in_memory", "") : "")
          .set(
              at + "fields",
              name.equals("default")
                  ? ""
                  : name.equals("cold") ? pick("a", "a,body", "body", "") : pick("b", "b,c", ""));
    }
  }

  private void globalIndex(Facts table) {
    String at = "indexes." + pick(GLOBAL_INDEXES.toArray()) + ".";
    table.under(at).clear();
    if (chance(0.8)) {
      table
          .set(at + "fields", pick("a", "b", "a,b", "b,a", "k", "body"))
          .set(at + "include", pick("c", "", ""))
          .set(at + "type", pick("async", ""));
      // A new table takes a unique index on any server.
      if (!table.has(at + "type")
          && chance(0.4)
          && (may(Flag.ADD_UNIQUE_INDEX) || (daring == 0 && chance(0.3)))) {
        table.set(at + "unique", true);
      }
      if (chance(0.4)) {
        settings(table, at);
      }
    }
  }

  private void indexSettings(Facts table) {
    table.names("indexes").stream()
        .filter(name -> !name.startsWith("search"))
        .findFirst()
        .ifPresent(name -> settings(table, "indexes." + name + "."));
  }

  private void rename(Facts table) {
    table.names("indexes").stream()
        .filter(_ -> chance(0.7))
        .findFirst()
        .ifPresent(name -> {
          Map<String, String> entry = table.under("indexes." + name + ".");
          Map<String, String> moved = Map.copyOf(entry);
          entry.clear();
          table.under("indexes." + name + "_2.").clear();
          moved.forEach((fact, value) -> table.set(fact.replaceFirst(name, name + "_2"), value));
        });
  }

  private void searchIndex(Facts table) {
    String at = "indexes.search.";
    table.under("indexes.search").clear();
    if (chance(0.5) && may(Flag.VECTOR_INDEX)) {
      boolean distance = chance(0.5);
      table
          .set("columns.emb.type", "String")
          .set(at + "type", "vector_kmeans_tree")
          .set(at + "fields", pick("emb", "k,emb"))
          .set(at + "include", pick("body", ""))
          .set(at + "distance", distance ? pick("cosine", "manhattan", "euclidean") : "")
          .set(at + "similarity", distance ? "" : pick("cosine", "inner_product"))
          .set(
              at + "vector_type",
              pick("float", "uint8", "int8", release.before(Line.V26_1) ? "float" : "bit"))
          .set(at + "vector_dimension", pick(3, 128))
          .set(at + "levels", pick(1, 2))
          .set(at + "clusters", pick(2, 64));
    } else if (chance(0.8) && may(Flag.FULL_TEXT_INDEX) && takesFullText(table)) {
      table
          .set(at + "type", pick("fulltext_plain", "fulltext_relevance"))
          .set(at + "fields", "body")
          .set(at + "tokenizer", pick("standard", "whitespace", "keyword"))
          .set(at + "use_filter_lowercase", pick(true, ""));
      switch (random.nextInt(4)) {
        case 0 -> table.set(at + "use_filter_snowball", true).set(at + "language", "english");
        case 1 ->
            table
                .set(at + pick("use_filter_ngram", "use_filter_edge_ngram"), true)
                .set(at + "filter_ngram_min_length", 2)
                .set(at + "filter_ngram_max_length", 4);
        case 2 ->
            table
                .set(at + "use_filter_length", true)
                .set(at + "filter_length_min", 2)
                .set(at + "filter_length_max", 20);
        default -> {}
      }
    }
    if (table.has(at)) {
      table.under(TTL).clear();
    }
  }

  private void localIndex(Facts table) {
    String at = "indexes." + pick(GLOBAL_INDEXES.toArray()) + ".";
    table.under(at).clear();
    if (chance(0.4) && may(Flag.LOCAL_MIN_MAX_INDEX)) {
      table.set(at + "type", "min_max").set(at + "fields", pick("k", "a"));
    } else if (chance(0.8) && may(Flag.LOCAL_BLOOM_INDEX)) {
      table
          .set(at + "type", "bloom_filter")
          .set(at + "fields", pick("body", "a", "b"))
          .set(at + "false_positive_probability", pick(0.1, 0.01));
      if (chance(0.5)) {
        table
            .set(at + "type", "bloom_ngram_filter")
            .set(at + "fields", "body")
            .set(at + "ngram_size", pick(3, 5))
            .set(at + "case_sensitive", pick(true, false));
      }
    }
  }

  /** Removes what the parts, drawn one by one, left without its column. */
  private static Facts repaired(Facts table) {
    List<String> columns = table.names("columns");
    List<String> key = table.list("primary_key");
    table.set("columns.k.not_null", key.contains("k") ? "" : true);
    for (String index : table.names("indexes")) {
      String at = "indexes." + index + ".";
      if (!columns.containsAll(table.list(at + "fields"))
          || !columns.containsAll(table.list(at + "include"))) {
        table.under(at).clear();
      }
      // Adding such columns, in either direction, gives every row the same value.
      if (table.list(at + "fields").stream()
          .allMatch(column -> table.has("columns." + column + ".default"))) {
        table.set(at + "unique", "");
      }
    }
    for (String family : table.names("column_families")) {
      String fields = "column_families." + family + ".fields";
      table.set(
          fields,
          table.list(fields).stream().filter(columns::contains).collect(Collectors.joining(",")));
    }
    if (!table.get("columns." + key.getFirst() + ".type").startsWith("Uint")) {
      table.set("uniform_partitions", "");
    }
    if (serial(table)) {
      table.set("columns.id.nullable_key", "");
    } else {
      table.set("columns.id.identity_start", "").set("columns.id.identity_increment", "");
    }
    if (!takesFullText(table)) {
      table.names("indexes").stream()
          .filter(name -> table.get("indexes." + name + ".type").startsWith("fulltext"))
          .forEach(name -> table.under("indexes." + name + ".").clear());
    }
    return table;
  }

  private static boolean takesFullText(Facts table) {
    return table.get("primary_key").equals("id") && table.get("columns.id.type").equals("Uint64");
  }

  private static boolean serial(Facts table) {
    return table.get("columns.id.type").equals("BigSerial");
  }

  private boolean may(Flag flag) {
    return release.has(flag) || chance(daring);
  }

  private boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  private Object pick(Object... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
