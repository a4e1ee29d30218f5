package ptahydb.workbench.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import ptahydb.wire.DeclaredCommonObjects;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Values;

/** The schema files of a command, found before anything is started. */
public record SchemaFiles(List<Path> yaml, List<Path> sql) {

  /** A directory stands for the schema files directly in it, in name order. */
  public static SchemaFiles find(List<Path> named) {
    List<Path> files = named.stream().flatMap(path -> expand(path).stream()).toList();
    return new SchemaFiles(
        files.stream().filter(SchemaFiles::isYaml).toList(),
        files.stream().filter(SchemaFiles::isSql).toList());
  }

  /** One schema from all the files, bound to the target's database if it has one. */
  public DesiredSchema load(Target target) {
    List<DesiredSchema> parts = new ArrayList<>();
    yaml.forEach(file -> parts.add(YamlSource.load(target.host(), file)));
    if (!sql.isEmpty()) {
      parts.add(SqlSource.load(target, sql));
    }
    DesiredSchema schema =
        DesiredSchema.of(
            parts.stream().flatMap(part -> part.tables().values().stream()).toList(),
            SourceCoverage.merge(parts.stream().map(DesiredSchema::features).toList()));
    DeclaredCommonObjects.Builder common = DeclaredCommonObjects.newBuilder();
    parts.forEach(part -> common.mergeFrom(part.common()));
    return schema.with(Values.bind(target, schema.features())).with(common.build());
  }

  private static List<Path> expand(Path path) {
    if (!Files.exists(path)) {
      throw new Failure("%s: no such file or directory", path);
    }
    if (!Files.isDirectory(path)) {
      if (!isYaml(path) && !isSql(path)) {
        throw new Failure("%s: a schema file ends in .yaml, .yml, .sql or .yql", path);
      }
      return List.of(path);
    }
    try (Stream<Path> entries = Files.list(path)) {
      List<Path> files = entries.filter(file -> isYaml(file) || isSql(file)).sorted().toList();
      if (files.isEmpty()) {
        throw new Failure("%s holds no .yaml, .yml, .sql or .yql file", path);
      }
      return files;
    } catch (IOException e) {
      throw new Failure(e, "cannot list %s: %s", path, e);
    }
  }

  private static boolean isYaml(Path file) {
    return endsIn(file, ".yaml") || endsIn(file, ".yml");
  }

  private static boolean isSql(Path file) {
    return endsIn(file, ".sql") || endsIn(file, ".yql");
  }

  private static boolean endsIn(Path file, String extension) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(extension);
  }
}
