package ptahydb.codegen;

import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The Java files of one source root, held until every emitter has succeeded. */
final class Output {
  private final SortedMap<Path, String> files = new TreeMap<>();
  private final Spec spec;

  Output(Spec spec) {
    this.spec = spec;
  }

  void add(TypeSpec.Builder type) {
    JavaFile file =
        JavaFile.builder(Java.PACKAGE, type.build())
            .addFileComment("Generated from spec/. Edit the spec, not this file.")
            .skipJavaLangImports(true)
            .build();
    String name = file.typeSpec().name();
    if (files.put(Path.of(Java.PACKAGE.replace('.', '/'), name + ".java"), file.toString())
        != null) {
      throw spec.record(name).error("two generated types are named " + name, "Rename one.");
    }
  }

  SortedMap<Path, String> files() {
    return files;
  }

  /** Leaves unchanged files alone, so that nothing recompiles, and deletes stale ones. */
  void writeTo(Path root) throws IOException {
    Files.createDirectories(root);
    try (Stream<Path> existing = Files.walk(root)) {
      for (Path file : existing.filter(Files::isRegularFile).toList()) {
        if (!files.containsKey(root.relativize(file))) {
          Files.delete(file);
        }
      }
    }
    for (Map.Entry<Path, String> file : files.entrySet()) {
      Path path = root.resolve(file.getKey());
      if (!Files.exists(path) || !Files.readString(path).equals(file.getValue())) {
        Files.createDirectories(path.getParent());
        Files.writeString(path, file.getValue());
      }
    }
  }
}
