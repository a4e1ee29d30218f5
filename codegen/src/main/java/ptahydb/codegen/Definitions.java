package ptahydb.codegen;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.json.JsonMapper;

/**
 * The definitions the host pins a model by. One holds what a payload may state and what it means;
 * prose, native paths and capabilities stay out, so that editing them changes no digest.
 */
final class Definitions {
  private static final List<String> MEANING =
      List.of("type", "required", "min", "max", "precision", "default", "default_from", "omitted");

  record Definition(String representation, String kind, String json, String digest) {}

  private Definitions() {}

  static String kind(Spec spec, SpecNode model) {
    return spec.file("provider").text("id") + "/" + model.key();
  }

  /** Whether the host holds desired and observed values of the model. */
  static boolean isState(SpecNode model) {
    return model.text("placement").equals("path") || model.text("placement").equals("facet");
  }

  static List<Definition> of(Spec spec, SpecNode model) {
    String kind = kind(spec, model);
    var desired = settings(spec, model, false, List.of());
    var observed = settings(spec, model, true, List.of());
    var transition = new TreeMap<String, Object>(Map.of("before", observed, "after", desired));
    // An operation may carry over what only a read states.
    Definition operation =
        definition(
            "operation",
            kind + "-operation",
            new TreeMap<>(Map.of("before", observed, "after", observed)));
    return isState(model)
        ? List.of(
            definition("desired", kind, desired),
            definition("observed", kind, observed),
            definition("change", kind + "-change", transition),
            operation)
        : List.of(operation);
  }

  private static Map<String, Object> settings(
      Spec spec, SpecNode model, boolean observed, List<String> enclosing) {
    if (enclosing.contains(model.key())) {
      throw model.error("the model holds itself", "Break the cycle of its of keys.");
    }
    List<String> path = new ArrayList<>(enclosing);
    path.add(model.key());
    Map<String, Object> settings = new TreeMap<>();
    for (SettingSpec setting : SettingSpec.of(spec, model)) {
      if (setting.observedOnly() && !setting.reportsLoss() && !observed) {
        continue;
      }
      Map<String, Object> facts = new TreeMap<>();
      MEANING.forEach(key -> setting.node().find(key).ifPresent(v -> facts.put(key, v.json())));
      if (setting.node().find("record").isPresent()) {
        facts.put("values", setting.choices().stream().map(SpecNode::key).sorted().toList());
      }
      setting.nested().ifPresent(of -> facts.put("of", settings(spec, of, observed, path)));
      settings.put(setting.key(), facts);
    }
    return settings;
  }

  private static Definition definition(String representation, String kind, Object payload) {
    var tree =
        new TreeMap<>(Map.of("kind", kind, "representation", representation, "payload", payload));
    // The host's canonical form is Go's: sorted keys, no spaces, and these three escaped.
    String json =
        JsonMapper.shared()
            .writeValueAsString(tree)
            .replace("<", "\\u003c")
            .replace(">", "\\u003e")
            .replace("&", "\\u0026");
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(json.getBytes(UTF_8));
      return new Definition(representation, kind, json, HexFormat.of().formatHex(digest));
    } catch (NoSuchAlgorithmException impossible) {
      throw new AssertionError(impossible);
    }
  }
}
