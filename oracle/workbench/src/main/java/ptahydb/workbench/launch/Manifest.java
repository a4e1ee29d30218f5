package ptahydb.workbench.launch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.workbench.Failure;
import ptahydb.workbench.TextFiles;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Ptah's {@code providers.json}: the executables an operator trusts, and their engines. */
public record Manifest(Path file, List<Installation> installations) {

  private static final int FORMAT_VERSION = 2;

  /** One engine of one trusted executable. */
  public record Installation(
      Path executable,
      String sha256,
      String providerId,
      String engine,
      List<String> aliases,
      List<String> environment) {

    /** The same, with more entries written NAME=value. */
    public Installation withEnvironment(List<String> entries) {
      List<String> all = Stream.concat(environment.stream(), entries.stream()).toList();
      return new Installation(executable, sha256, providerId, engine, aliases, all);
    }

    public boolean serves(String name) {
      return engine.equals(name) || aliases.contains(name);
    }
  }

  public static Manifest read(Path file) {
    try {
      JsonNode root =
          JsonMapper.shared().readTree(TextFiles.withoutByteOrderMark(TextFiles.read(file)));
      requireOnly(root, "format_version", "providers");
      if (root.required("format_version").asInt() != FORMAT_VERSION) {
        throw new IllegalArgumentException("format_version must be " + FORMAT_VERSION);
      }
      return new Manifest(
          file, root.required("providers").valueStream().flatMap(Manifest::engines).toList());
    } catch (JacksonException e) {
      throw new Failure(e, "%s is not a provider manifest: %s", file, e.getOriginalMessage());
    } catch (IllegalArgumentException e) {
      throw new Failure(
          e, "%s is not a provider manifest: %s", file, String.valueOf(e.getMessage()));
    }
  }

  /** The installation that serves the named engine, or the only one. */
  public Installation select(Optional<String> engine) {
    List<Installation> serving =
        installations.stream().filter(one -> engine.map(one::serves).orElse(true)).toList();
    if (serving.size() != 1) {
      throw new Failure(
          "%s must name exactly one provider of %s; it has the engines %s",
          file,
          engine.map(name -> "the engine " + name).orElse("one engine, unless --dialect picks one"),
          installations.stream().map(Installation::engine).toList());
    }
    return serving.getFirst();
  }

  private static Stream<Installation> engines(JsonNode provider) {
    requireOnly(provider, "executable", "sha256", "provider_id", "engines", "environment");
    Path executable = Path.of(provider.required("executable").asString());
    if (!executable.isAbsolute()) {
      throw new IllegalArgumentException("executable must be an absolute path");
    }
    List<String> environment = texts(provider.path("environment"));
    for (String entry : environment) {
      if (entry.indexOf('=') < 1
          || entry.startsWith("PLUGIN_")
          || entry.startsWith("PTAH_PROVIDER_")) {
        throw new IllegalArgumentException(
            "an environment entry is NAME=value, and no name starts with PLUGIN_ or"
                + " PTAH_PROVIDER_");
      }
    }
    return provider
        .required("engines")
        .valueStream()
        .map(engine ->
            new Installation(
                executable,
                provider.required("sha256").asString(),
                provider.required("provider_id").asString(),
                engine.required("id").asString(),
                texts(engine.path("aliases")),
                environment));
  }

  private static List<String> texts(JsonNode list) {
    return list.valueStream().map(JsonNode::asString).toList();
  }

  private static void requireOnly(JsonNode object, String... keys) {
    List<String> unknown = new ArrayList<>(object.propertyNames());
    unknown.removeAll(Set.of(keys));
    if (!unknown.isEmpty()) {
      throw new IllegalArgumentException("unknown key " + unknown.getFirst());
    }
  }
}
