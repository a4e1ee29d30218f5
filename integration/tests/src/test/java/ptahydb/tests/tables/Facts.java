package ptahydb.tests.tables;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * A table as flat facts, each named by its path in a YAML schema, such as {@code columns.id.type}.
 * Both a declaration and what the sandbox holds are written this way, so the two can be compared
 * without the provider.
 */
record Facts(NavigableMap<String, String> all) {
  static final String BY_SIZE = "auto_partitioning_by_size";
  static final String SIZE = "auto_partitioning_partition_size_mb";
  static final String BY_LOAD = "auto_partitioning_by_load";
  static final String MIN = "auto_partitioning_min_partitions_count";
  static final String MAX = "auto_partitioning_max_partitions_count";
  static final String REPLICAS = "read_replicas_settings";
  static final String BLOOM = "key_bloom_filter";
  static final String TTL = "platform.ydb.row_deletion_";
  static final String TIERS = "column_store.ttl.";

  private static final JsonMapper JSON = new JsonMapper();

  Facts() {
    this(new TreeMap<>());
  }

  Facts copy() {
    return new Facts(new TreeMap<>(all));
  }

  /** Empty where there is no such fact. */
  String get(String name) {
    return all.getOrDefault(name, "");
  }

  /** An empty value removes the fact. */
  Facts set(String name, Object value) {
    all.compute(name, (_, _) -> value.toString().isEmpty() ? null : value.toString());
    return this;
  }

  /** A live view of the facts whose names start so. */
  Map<String, String> under(String prefix) {
    return all.subMap(prefix, prefix + Character.MAX_VALUE);
  }

  boolean has(String prefix) {
    return !under(prefix).isEmpty();
  }

  /** The entries of a section: the names of the columns, of the indexes or of the families. */
  List<String> names(String section) {
    return under(section + ".").keySet().stream()
        .map(name -> name.split("\\.", -1)[1])
        .distinct()
        .toList();
  }

  List<String> list(String name) {
    return get(name).isEmpty() ? List.of() : List.of(get(name).split(",", -1));
  }

  /** The names of the facts in which the two differ. */
  List<String> differences(Facts other) {
    return Stream.concat(all.keySet().stream(), other.all.keySet().stream())
        .distinct()
        .filter(name -> !get(name).equals(other.get(name)))
        .toList();
  }

  /** A fact's name with the name of its column, index or family left out. */
  static String kindOf(String name) {
    return name.replaceFirst("^(columns|indexes|column_families)\\.\\w+", "$1.*");
  }

  /** Writes tables, each under its path, as a schema file. JSON is YAML. */
  static String yaml(Map<String, Facts> tables) {
    ObjectNode schema = JSON.createObjectNode();
    tables.forEach((path, facts) -> {
      int slash = path.lastIndexOf('/');
      var table =
          schema
              .withObject("/tables/" + path.substring(slash + 1))
              .put("schema", path.substring(0, Math.max(slash, 0)));
      facts.all.forEach((name, value) -> {
        int dot = name.lastIndexOf('.');
        // A number in a pointer makes an array, as the tiers of a TTL need.
        var holder =
            dot < 0 ? table : table.withObject("/" + name.substring(0, dot).replace('.', '/'));
        String key = name.substring(dot + 1);
        if (key.equals("hash_columns")) {
          facts.list(name).forEach(holder.putArray(key)::add);
        } else if (value.equals("true") || value.equals("false")) {
          holder.put(key, Boolean.parseBoolean(value));
        } else {
          holder.put(key, value);
        }
      });
    });
    return schema.toString();
  }
}
