package ptahydb.tests.tables;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Supplier;
import ptahydb.sandbox.core.Flag;
import ptahydb.sandbox.core.Release;
import ptahydb.tests.tables.DrawnObjects.Part;

/**
 * Draws objects of every family around drawn tables, and then others by drawing some of them again.
 */
final class ObjectDraw {
  private static final String KEY = "/secrets/key";
  private static final String BUCKET = "/external_data_sources/bucket";
  private static final String CLICKS = "/topics/clicks";
  private static final String VISITS = "/topics/visits";
  private static final String POOL = "/resource_pools/background";
  static final String READERS = "/roles/readers";
  private static final String APP = "/roles/app";
  private static final String VIEW = "/views/ids";

  /** The kinds that take turns at one path. */
  private static final Map<String, String> TENANTS =
      new TreeMap<>(
          Map.of(
              "topics",
              "{}",
              "coordination_nodes",
              "{}",
              "secrets",
              "{value_env: 'PTAH_SECRET_TURNS'}",
              "views",
              "{body: 'SELECT 1 AS one'}"));

  private final Random random;
  private final Release release;

  // YDB changes none of these in place, so both schemas have the same.
  private final String replicated;
  private final String filled;
  private final String streamed;
  private final boolean namesConsumer;
  private final boolean signsIn;

  private Map<String, Part> earlier = Map.of();
  private Map<String, Part> parts = new LinkedHashMap<>();
  private Map<String, Facts> tables = Map.of();

  ObjectDraw(long seed, Release release) {
    this.random = new Random(new SplittableRandom(~seed).nextLong());
    this.release = release;
    replicated = pick("items", "app/orders");
    filled = pick("items", "app/orders", "app/orders");
    streamed = pick("clicks", "items/feed", "app/orders/feed");
    namesConsumer = chance(0.5);
    signsIn = chance(0.5) && release.has(Flag.SECRETS);
  }

  /** The objects of the next schema. What needs something that is not drawn is left out. */
  DrawnObjects around(Map<String, Facts> drawn) {
    earlier = parts;
    parts = new LinkedHashMap<>();
    tables = drawn;
    drawn.forEach(this::onTable);
    streams();
    if (release.has(Flag.SECRETS)) {
      draw(
          KEY,
          0.8,
          () -> part("{schema: 'vault', value_env: 'PTAH_SECRET_VAULT_KEY'}", "vault/key"));
    }
    followers();
    external();
    access();
    workload();
    takeTurns();
    return new DrawnObjects(parts);
  }

  private void onTable(String path, Facts table) {
    if (table.has("column_store")) {
      return;
    }
    draw(place(path) + "/comment", 0.3, () -> part(pick("'Kept'", "'Changed'"), ""));
    draw(place(path) + "/columns/body/comment", 0.2, () -> part(pick("'Text'", "'Words'"), ""));
    for (String feed : List.of("feed", "audit")) {
      draw(
          place(path) + "/changefeeds/" + feed,
          feed.equals("feed") ? 0.7 : 0.2,
          () ->
              part(
                  "{mode: '%s', format: 'JSON', initial_scan: %s, retention_period: '%s', consumers: %s}"
                      .formatted(
                          pick("UPDATES", "UPDATES", "NEW_IMAGE"),
                          chance(0.2),
                          pick("P1D", "PT2H"),
                          consumers()),
                  path + "/" + feed));
    }
  }

  private String consumers() {
    return "{archiver: {}%s}"
        .formatted(
            pick(
                "",
                ", billing: {}",
                ", billing: {important: true}",
                ", billing: {supported_codecs: ['gzip']}"));
  }

  private void streams() {
    draw(
        CLICKS,
        0.8,
        () ->
            part(
                "{retention_period: '%s', min_active_partitions: %s, consumers: %s}"
                    .formatted(pick("P1D", "PT2H"), chance(0.04) ? 2 : 1, consumers()),
                "clicks"));
    draw(
        VISITS,
        0.8,
        () ->
            part(
                pick(
                    "{}",
                    "{supported_codecs: ['raw']}",
                    "{partition_write_speed_bytes_per_second: 4096}"),
                "visits"));
    draw(
        "/coordination_nodes/workers",
        0.5,
        () ->
            part(
                pick("{}", "{self_check_period: 'PT2S'}", "{read_consistency_mode: 'strict'}"),
                "workers"));
    draw(
        VIEW,
        0.6,
        () -> {
          String table = pick("items", "app/orders");
          return part(
              "{body: 'SELECT %s FROM `%s`', comment: '%s'}"
                  .formatted(pick("id", "id, body"), table, pick("", "Keys")),
              "ids",
              place(table));
        });
  }

  private void followers() {
    if (!tables.getOrDefault(replicated, new Facts()).has("column_store")) {
      draw(
          "/async_replications/mirror",
          0.35,
          () ->
              new Part(
                  "{connection_string: 'grpc://localhost:2136/?database=/local', items: [{source: '%s', target: '%s'}]%s}"
                      .formatted(
                          replicated,
                          PairTrial.REPLICA,
                          signsIn ? ", token_secret_path: 'vault/key'" : ""),
                  List.of("mirror", PairTrial.REPLICA),
                  List.of(place(replicated), signsIn ? KEY : place(replicated))));
      draw(
          "/views/copied",
          0.5,
          () ->
              part(
                  "{body: 'SELECT id FROM `%s`'}".formatted(PairTrial.REPLICA),
                  "copied",
                  "/async_replications/mirror"));
    }
    if (release.has(Flag.TRANSFERS)) {
      String source =
          streamed.equals("clicks")
              ? CLICKS
              : place(streamed.replace("/feed", "")) + "/changefeeds/feed";
      draw(
          "/transfers/ingest",
          0.7,
          () ->
              part(
                  "{source: '%s', target: '%s', using: '($m) -> { return [<| id: $m.%s |>]; }', flush_interval: '%s'%s}"
                      .formatted(
                          streamed,
                          filled,
                          pick("_offset", "_seq_no"),
                          pick("PT1M", "PT5S"),
                          namesConsumer ? ", consumer: 'archiver'" : ""),
                  "ingest",
                  source,
                  place(filled)));
    }
  }

  private void external() {
    if (!release.has(Flag.EXTERNAL_DATA_SOURCES)) {
      return;
    }
    draw(
        BUCKET,
        0.8,
        () -> {
          String source =
              "{schema: 'ext', source_type: 'ObjectStorage', location: 'https://storage.example.test/%s/', "
                  .formatted(pick("a", "b"));
          return release.has(Flag.SECRETS) && chance(0.5)
              ? part(
                  source
                      + "auth_method: 'SERVICE_ACCOUNT', options: {SERVICE_ACCOUNT_ID: 'shop', SERVICE_ACCOUNT_SECRET_PATH: 'vault/key'}}",
                  "ext/bucket",
                  KEY)
              : part(source + "auth_method: 'NONE'}", "ext/bucket");
        });
    draw(
        "/external_tables/prices",
        0.7,
        () ->
            part(
                "{schema: 'ext', data_source: 'ext/bucket', location: '%s/', columns: [{name: 'item', type: '%s'}], options: {FORMAT: 'csv_with_names'}}"
                    .formatted(pick("a", "b"), pick("Utf8", "Int32")),
                "ext/prices",
                BUCKET));
  }

  private void access() {
    draw(READERS, 0.8, () -> part("{group: true}", ""));
    draw(
        APP,
        0.6,
        () ->
            chance(0.5)
                ? part("{login: %s, member_of: ['readers']}".formatted(chance(0.5)), "", READERS)
                : part("{login: true, password: '$PTAH_SECRET_APP'}", ""));
    Map<String, String> targets =
        new TreeMap<>(
            Map.of(
                place("items"),
                "on_table: 'items'",
                place("app/orders"),
                "on_table: 'app.orders'",
                VIEW,
                "on_table: 'ids'",
                CLICKS,
                "on_topic: 'clicks'",
                KEY,
                "on_secret: 'vault.key'",
                BUCKET,
                "on_external_data_source: 'ext.bucket'",
                "/external_tables/prices",
                "on_external_table: 'ext.prices'",
                "/transfers/ingest",
                "on_transfer: 'ingest'",
                "/async_replications/mirror",
                "on_async_replication: 'mirror'"));
    targets.forEach((object, target) ->
        draw(
            "/grants/" + object.replace('/', '_'),
            0.25,
            () ->
                part(
                    "{role: 'readers', privileges: [%s], %s}"
                        .formatted(
                            pick(
                                "'SELECT ROW'",
                                "'DESCRIBE SCHEMA'",
                                "'SELECT ROW', 'DESCRIBE SCHEMA'"),
                            target),
                    "",
                    READERS,
                    object)));
  }

  private void workload() {
    if (release.has(Flag.RESOURCE_POOLS)) {
      draw(
          POOL,
          0.8,
          () ->
              part(
                  pick(
                      "{concurrent_query_limit: 4}",
                      "{concurrent_query_limit: 2, queue_size: 10}",
                      "{resource_weight: 50}"),
                  ""));
      // Both follow one draw, so that they trade ranks and never share one.
      boolean traded = chance(0.5);
      for (String name : List.of("low", "high")) {
        Part classifier =
            part(
                "{resource_pool: 'background', member_name: 'readers', rank: %d}"
                    .formatted(name.equals("low") == traded ? 10 : 20),
                "",
                POOL,
                READERS);
        put("/resource_pool_classifiers/" + name, classifier);
      }
    }
    if (release.has(Flag.STREAMING_QUERIES) && release.has(Flag.EXTERNAL_DATA_SOURCES)) {
      draw(
          "/streaming_queries/counting",
          0.6,
          () ->
              part(
                  "{text: 'INSERT INTO `visits` SELECT %s FROM `clicks`;', run: %s, allow_state_reset: true}"
                      .formatted(pick("Data", "Data AS Data"), chance(0.8)),
                  "counting",
                  CLICKS,
                  VISITS));
    }
  }

  private void takeTurns() {
    String section = pick(TENANTS.keySet().toArray(String[]::new));
    if (chance(0.4) && (!section.equals("secrets") || release.has(Flag.SECRETS))) {
      put("/" + section + "/turns", part(TENANTS.get(section), "turns"));
    }
  }

  /** The second schema keeps most parts as the first has them, or lacks them. */
  private void draw(String place, double presence, Supplier<Part> part) {
    if (!earlier.isEmpty() && chance(0.6)) {
      Optional.ofNullable(earlier.get(place)).ifPresent(kept -> put(place, kept));
    } else if (chance(presence)) {
      put(place, part.get());
    }
  }

  private void put(String place, Part part) {
    if (part.needs().stream()
        .allMatch(need ->
            parts.containsKey(need)
                || tables.keySet().stream().anyMatch(table -> place(table).equals(need)))) {
      parts.put(place, part);
    }
  }

  private static Part part(String json, String path, String... needs) {
    return new Part(json, path.isEmpty() ? List.of() : List.of(path), List.of(needs));
  }

  private static String place(String table) {
    return "/tables/" + table.substring(table.lastIndexOf('/') + 1);
  }

  private boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
