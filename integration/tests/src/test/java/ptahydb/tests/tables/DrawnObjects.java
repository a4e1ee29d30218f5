package ptahydb.tests.tables;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a drawn schema has beside its tables.
 *
 * @param parts each by its place in a schema file, such as {@code /topics/clicks}
 */
record DrawnObjects(Map<String, Part> parts) {
  static final DrawnObjects NONE = new DrawnObjects(Map.of());

  private static final JsonMapper LAX =
      JsonMapper.builder()
          .enable(
              JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES)
          .build();

  /**
   * One entry of a schema file.
   *
   * @param paths those that it fills in the database, but for a replication's stream
   * @param needs the places of the tables and the parts that it names
   */
  record Part(String json, List<String> paths, List<String> needs) {}

  String yaml(Map<String, Facts> tables) {
    var schema = (ObjectNode) LAX.readTree(Facts.yaml(tables));
    parts.forEach((place, part) -> {
      int slash = place.lastIndexOf('/');
      schema
          .withObject(place.substring(0, slash))
          .set(place.substring(slash + 1), LAX.readTree(part.json()));
    });
    return schema.toString();
  }

  Set<String> paths(Map<String, Facts> tables) {
    return Stream.concat(
            tables.keySet().stream(),
            parts.values().stream().flatMap(part -> part.paths().stream()))
        .collect(Collectors.toSet());
  }
}
