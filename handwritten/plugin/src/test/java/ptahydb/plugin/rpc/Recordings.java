package ptahydb.plugin.rpc;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import ptahydb.generated.Changefeeds;
import ptahydb.generated.ColumnFamilies;
import ptahydb.generated.ColumnStorage;
import ptahydb.generated.EpochUnit;
import ptahydb.generated.Family;
import ptahydb.generated.RowTableProperties;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Form;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.kernel.source.Declaration.Scalar;
import ptahydb.kernel.source.Declaration.Sequence;
import ptahydb.plugin.wire.Envelopes;
import ptahydb.wire.Envelope;

/** The answers that Ptah's built-in engine gave, and this provider's values in their terms. */
final class Recordings {
  /** The recordings' names of a table's settings, where they are not the sources' own. */
  private static final Map<String, String> SETTINGS =
      Map.of("row_deletion_column", "Column", "row_deletion_interval", "Interval");

  private Recordings() {}

  static Path shared(String name) {
    Path file = Path.of(System.getProperty("project.root")).resolveSibling("shared").resolve(name);
    assumeTrue(Files.exists(file), () -> "../shared/" + name + " is absent");
    return file;
  }

  static Map<String, Object> facets(String table, List<Envelope> all) {
    Map<String, Object> facets = new HashMap<>();
    for (Envelope facet :
        all.stream().filter(it -> it.getOwner().getName().equals(table)).toList()) {
      switch (Envelopes.value(facet, Representation.DESIRED).value()) {
        case ColumnStorage storage ->
            facets.put(
                "ptah.run/ydb/column-store",
                plain(Binder.encode(ColumnStorage.SHAPE, storage).without("store")));
        case ColumnFamilies families ->
            facets.put(
                "ptah.run/ydb/column-families",
                Map.of(
                    "families",
                    families.columnFamilies().stream()
                        .sorted(Comparator.comparing(Family::name))
                        .map(Recordings::family)
                        .toList()));
        case RowTableProperties settings when settings.rowDeletionColumn().isPresent() -> {
          Map<String, Object> ttl =
              new HashMap<>(
                  Map.of("Unit", settings.rowDeletionUnit().map(EpochUnit::name).orElse("")));
          Binder.encode(RowTableProperties.SHAPE, settings)
              .entries()
              .forEach(e -> ttl.put(SETTINGS.getOrDefault(e.key(), e.key()), plain(e.value())));
          facets.put("ptah.run/ydb/ttl", ttl);
        }
        case RowTableProperties settings ->
            facets.put(
                "ptah.run/ydb/table-partitioning",
                Map.of("partition_at_keys", settings.partitionAtKeys().orElseThrow().points()));
        case Changefeeds _ -> {} // The recordings list these among the objects.
        default -> throw new AssertionError("no recording has " + facet.getKind());
      }
    }
    return facets;
  }

  private static Object family(Family family) {
    return plain(
        Declaration.mapping(
            Binder.encode(Family.SHAPE, family).entries().stream()
                .map(e -> new Entry(e.key().replace("fields", "columns"), e.value()))
                .toList()));
  }

  static Object plain(Declaration json) {
    return switch (json) {
      case Scalar(Form form, String text, _) ->
          switch (form) {
            case TEXT -> text;
            case NUMBER -> Long.valueOf(text);
            case BOOLEAN -> Boolean.valueOf(text);
            case NULL -> null;
          };
      case Sequence sequence -> sequence.items().stream().map(Recordings::plain).toList();
      case Mapping mapping -> {
        Map<String, Object> members = new HashMap<>();
        mapping.entries().forEach(entry -> members.put(entry.key(), plain(entry.value())));
        yield members;
      }
    };
  }

  static Object at(Object json, String... keys) {
    Object value = json;
    for (String key : keys) {
      value = ((Map<?, ?>) value).get(key);
    }
    return value;
  }
}
