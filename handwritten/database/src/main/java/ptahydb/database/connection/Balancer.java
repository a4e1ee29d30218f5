package ptahydb.database.connection;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Which of the database's nodes serve a connection. */
public sealed interface Balancer {
  /** Only the address's own endpoint, whatever the cluster announces. */
  record OneEndpoint() implements Balancer {}

  record AnyNode() implements Balancer {}

  record Nearest() implements Balancer {}

  record Location(String name) implements Balancer {}

  /** Reads a balancer of YDB's Go driver: its name, or its configuration in JSON. */
  static Optional<Balancer> parse(String text) {
    return named(text).or(() -> configured(members(text)));
  }

  private static Optional<Balancer> named(String type) {
    return switch (type) {
      case "disable", "single" -> Optional.of(new OneEndpoint());
      case "random_choice", "round_robin" -> Optional.of(new AnyNode());
      default -> Optional.empty();
    };
  }

  private static Optional<Balancer> configured(Map<String, String> members) {
    Optional<Balancer> type = named(members.getOrDefault("type", ""));
    if (!type.equals(Optional.of(new AnyNode()))) {
      return type;
    }
    return switch (members.getOrDefault("prefer", "")) {
      case "nearest_dc", "local_dc" -> Optional.of(new Nearest());
      case "locations" -> Optional.ofNullable(members.get("locations")).map(Location::new);
      default -> type;
    };
  }

  /** The first string under each key of an object; nothing for text that is not JSON. */
  private static Map<String, String> members(String text) {
    Map<String, String> members = new HashMap<>();
    try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), text)) {
      String key = "";
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        if (token == JsonToken.PROPERTY_NAME) {
          key = json.currentName();
        } else if (token == JsonToken.VALUE_STRING) {
          members.putIfAbsent(key, json.getString());
        }
      }
      return members;
    } catch (JacksonException _) {
      return Map.of();
    }
  }
}
