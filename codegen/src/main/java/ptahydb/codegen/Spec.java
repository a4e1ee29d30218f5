package ptahydb.codegen;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The spec directory: each file loaded once, and the look-ups from one file into another. */
final class Spec {
  private final Path directory;
  private final Map<String, SpecNode> files = new HashMap<>();
  private final List<SpecNode> models = new ArrayList<>();

  Spec(Path directory) throws IOException {
    this.directory = directory;
    for (String name : yamlFiles(directory)) {
      files.put(name, SpecFile.load(directory, name, name));
    }
    for (String name : yamlFiles(directory.resolve("models"))) {
      models.add(SpecFile.load(directory, "models/" + name, "model"));
    }
  }

  private List<String> yamlFiles(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .map(this::refuseShortExtension)
          .map(path -> path.getFileName().toString())
          .filter(name -> name.endsWith(".yaml"))
          .map(name -> name.substring(0, name.length() - ".yaml".length()))
          .sorted()
          .toList();
    }
  }

  /** Such a file would be left out of the build without a word. */
  private Path refuseShortExtension(Path file) {
    if (file.toString().endsWith(".yml")) {
      throw new SpecError(
          "spec/" + directory.relativize(file),
          1,
          "the file is not read",
          "End its name in .yaml.");
    }
    return file;
  }

  /** The root of {@code spec/<name>.yaml}. */
  SpecNode file(String name) {
    SpecNode file = files.get(name);
    if (file == null) {
      throw new SpecError("spec/" + name + ".yaml", 1, "the file is missing", "Restore it.");
    }
    return file;
  }

  /** The files of {@code spec/models} in name order; the key of each is its kind. */
  List<SpecNode> models() {
    return models;
  }

  /**
   * The claims of a format: those that the models' own sources imply, then those of claims.yaml.
   */
  List<SpecNode> claims(String format) {
    return Stream.concat(
            models.stream()
                .filter(model -> model.find("sources").isPresent())
                .map(model -> claim(model, format)),
            file("claims").get(format).children().stream())
        .toList();
  }

  private static SpecNode claim(SpecNode model, String format) {
    SpecNode sources = model.get("sources");
    ObjectNode claim = JsonNodeFactory.instance.objectNode().put("model", model.key());
    claim.put(format.equals("go") ? "directive" : "key", sources.text(format));
    ArrayNode naming = claim.putArray("naming").add("name");
    if (!model.flag("database_wide")) {
      naming.add("schema");
    }
    sources.texts("refused").forEach(claim.putArray("refused")::add);
    return new SpecNode(sources.file(), sources.pointer(), format, claim);
  }

  SpecNode model(SpecNode reference) {
    return named(reference, models, "model", "spec/models");
  }

  /** Where a model or one of its settings first names a Java type. */
  SpecNode record(String typeName) {
    return models.stream()
        .flatMap(
            model -> Stream.concat(Stream.of(model), model.get("settings").children().stream()))
        .map(owner -> owner.get("record"))
        .filter(record -> record.text().equals(typeName))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("two emitters write " + typeName));
  }

  List<SpecNode> capabilities() {
    return file("capabilities").children().stream().flatMap(g -> g.children().stream()).toList();
  }

  /** The names of the release lines, newest first. */
  List<String> lines() {
    return file("release-lines").children().stream().map(line -> line.text("line")).toList();
  }

  /** Whether a release line has a capability under its default flags. */
  boolean has(String line, SpecNode capability) {
    return lines().indexOf(capability.text("since")) >= lines().indexOf(line);
  }

  /** The feature flags that must all be on for a capability. */
  List<String> flags(SpecNode capability) {
    return file("feature-flags").children().stream()
        .filter(flag -> flag.texts("decides").contains(capability.key()))
        .map(SpecNode::key)
        .toList();
  }

  SpecNode capability(SpecNode reference) {
    return named(reference, capabilities(), "capability", "spec/capabilities.yaml");
  }

  /** The candidate whose key a reference holds. */
  static SpecNode named(SpecNode reference, List<SpecNode> candidates, String what, String where) {
    return candidates.stream()
        .filter(candidate -> candidate.key().equals(reference.text()))
        .findFirst()
        .orElseThrow(() ->
            reference.error(
                "there is no %s %s".formatted(what, reference.text()),
                "Name one of %s, or add it there.".formatted(where)));
  }
}
