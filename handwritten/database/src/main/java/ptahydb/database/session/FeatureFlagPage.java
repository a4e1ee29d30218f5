package ptahydb.database.session;

import static ptahydb.kernel.Reason.number;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import ptahydb.kernel.Refusal;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * Reads the monitoring page of feature flags. What it cannot read is refused, never taken as off.
 */
final class FeatureFlagPage {
  private static final int LAYOUT_VERSION = 2;

  private final JsonParser json;
  private final Map<String, Map<String, Boolean>> databases = new HashMap<>();
  private int version;

  private static final class Database {
    String path = "";
    final Map<String, Boolean> flags = new HashMap<>();
  }

  private static final class Flag {
    String name = "";
    @Nullable Boolean current;
    @Nullable Boolean byDefault;
  }

  private FeatureFlagPage(JsonParser json) {
    this.json = json;
  }

  /** Whether each flag that the page lists for the database is on. */
  static Map<String, Boolean> flags(byte[] page, String database) {
    try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), page)) {
      return new FeatureFlagPage(json).flagsOf(database);
    } catch (JacksonException _) {
      throw malformed();
    }
  }

  private Map<String, Boolean> flagsOf(String database) {
    json.nextToken();
    members(key -> {
      switch (key) {
        case "Version" -> version = json.getIntValue();
        case "Databases" -> items(this::database);
        default -> json.skipChildren();
      }
    });
    if (version != LAYOUT_VERSION) {
      throw Refusal.precondition(
          "the monitoring page has layout %s, and only %s is known",
          number(version), number(LAYOUT_VERSION));
    }
    Map<String, Boolean> flags = databases.get(database);
    if (flags == null) {
      throw Refusal.precondition(
          "the monitoring page does not list the database; check that the endpoint is this cluster's");
    }
    return flags;
  }

  private void database() {
    var database = new Database();
    members(key -> {
      switch (key) {
        case "Name" -> database.path = "/" + json.getString().replaceAll("^/+|/+$", "");
        case "FeatureFlags" -> items(() -> flag(database.flags));
        default -> json.skipChildren();
      }
    });
    databases.put(database.path, database.flags);
  }

  private void flag(Map<String, Boolean> flags) {
    var flag = new Flag();
    members(key -> {
      switch (key) {
        case "Name" -> flag.name = json.getString();
        case "Current" -> flag.current = json.getBooleanValue();
        case "Default" -> flag.byDefault = json.getBooleanValue();
        default -> json.skipChildren();
      }
    });
    Boolean on = flag.current != null ? flag.current : flag.byDefault;
    if (on == null) {
      throw malformed();
    }
    flags.put(flag.name, on);
  }

  /** Hands over each key of the current object, with the parser on its value. */
  private void members(Consumer<String> member) {
    expect(JsonToken.START_OBJECT);
    for (String key = json.nextName(); key != null; key = json.nextName()) {
      json.nextToken();
      member.accept(key);
    }
    expect(JsonToken.END_OBJECT);
  }

  private void items(Runnable item) {
    expect(JsonToken.START_ARRAY);
    while (json.nextToken() != JsonToken.END_ARRAY) {
      item.run();
    }
  }

  private void expect(JsonToken token) {
    if (json.currentToken() != token) {
      throw malformed();
    }
  }

  private static Refusal malformed() {
    return Refusal.precondition("the monitoring endpoint's answer is not a page of feature flags");
  }
}
