package ptahydb.generated;

import java.util.List;
import ptahydb.kernel.model.Shape;

/**
 * What the spec promises of one setting. Values are JSON; a default or a capability is empty where
 * the setting has none.
 */
public record SettingCase(
    String model,
    Shape<?> shape,
    String key,
    String otherMembers,
    List<String> taken,
    List<String> refused,
    String defaultText,
    String capability) {
  String recordWith(String key, String value) {
    return "{" + otherMembers + "\"" + key + "\":" + value + "}";
  }

  @Override
  public String toString() {
    return model + "." + key;
  }
}
