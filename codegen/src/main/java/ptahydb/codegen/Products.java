package ptahydb.codegen;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import ptahydb.codegen.Definitions.Definition;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The committed files that follow from the spec, so that a review sees what an edit changes. */
final class Products {
  private static final JsonMapper JSON = JsonMapper.shared();
  private static final String LOCK = "generated/model-digests.json";
  private static final String UPDATE = "Build once with -Dspec.update and commit the result.";

  private Products() {}

  /** Fails on a product that differs from the spec or, when asked, rewrites it. */
  static void settle(Spec spec, Path root, boolean update) throws IOException {
    Path lock = root.resolve(LOCK);
    JsonNode locked = Files.exists(lock) ? JSON.readTree(lock) : JSON.createObjectNode();
    for (var product :
        List.of(
            Map.entry(LOCK, pretty(digests(spec, locked))),
            Map.entry("generated/release-lines.json", pretty(releaseLines(spec))),
            Map.entry("docs/capabilities.md", new CapabilityPage(spec).text()),
            Map.entry("docs/settings.md", new SettingsPage(spec).text()),
            Map.entry("docs/lint-rules.md", LintEmitter.reference(spec)))) {
      Path file = root.resolve(product.getKey());
      String text = product.getValue();
      if (update) {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
      } else if (!Files.exists(file) || !Files.readString(file).equals(text)) {
        throw new SpecError(product.getKey(), 1, "the file differs from the spec", UPDATE);
      }
    }
  }

  /** Files that users keep name a model by its digest, so a locked one must stay readable. */
  private static JsonNode digests(Spec spec, JsonNode locked) {
    ObjectNode lock = JSON.createObjectNode();
    for (SpecNode model : spec.models().stream().filter(Definitions::isState).toList()) {
      ObjectNode representations = lock.putObject(model.key());
      for (Definition current : Definitions.of(spec, model).subList(0, 2)) {
        String representation = current.representation();
        ArrayNode history = representations.putArray(representation);
        for (JsonNode former : locked.path(model.key()).path(representation)) {
          if (!former.asString().equals(current.digest())) {
            requirePredecessor(model, representation, former.asString());
            history.add(former);
          }
        }
        history.add(current.digest());
      }
    }
    for (String kind : locked.propertyNames()) {
      if (!lock.has(kind)) {
        throw new SpecError(LOCK, 1, "the model " + kind + " is gone", "Restore its spec file.");
      }
    }
    return lock;
  }

  private static void requirePredecessor(SpecNode model, String representation, String digest) {
    for (SpecNode former : model.get("predecessors").children()) {
      if (former.text("digest").equals(digest)
          && former.text("representation").equals(representation)
          && former.find("owner").isEmpty()) {
        return;
      }
    }
    throw model
        .get("predecessors")
        .error(
            "the %s definition changed, and stored files may name the old one"
                .formatted(representation),
            "Add {representation: %s, digest: %s} to predecessors. %s"
                .formatted(representation, digest, UPDATE));
  }

  private static JsonNode releaseLines(Spec spec) {
    SpecNode provider = spec.file("provider");
    ObjectNode document = JSON.createObjectNode().put("provider", provider.text("id"));
    ArrayNode lines =
        document
            .putArray("engines")
            .addObject()
            .put("engine", provider.text("engine"))
            .putArray("lines");
    for (SpecNode line : spec.file("release-lines").children()) {
      ObjectNode entry =
          lines.addObject().put("line", line.text("line")).put("label", TargetEmitter.label(line));
      for (String key : List.of("support", "image", "unprobed", "note")) {
        line.find(key).ifPresent(value -> entry.put(key, value.text()));
      }
    }
    return document;
  }

  private static String pretty(JsonNode json) {
    var indent = new DefaultIndenter("  ", "\n");
    var separators =
        Separators.createDefaultInstance().withObjectNameValueSpacing(Separators.Spacing.AFTER);
    var printer =
        new DefaultPrettyPrinter(separators).withArrayIndenter(indent).withObjectIndenter(indent);
    return JSON.writer().with(printer).writeValueAsString(json) + "\n";
  }
}
