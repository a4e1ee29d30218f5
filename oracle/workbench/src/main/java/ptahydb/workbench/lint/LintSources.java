package ptahydb.workbench.lint;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ptahydb.wire.LintSource;
import ptahydb.workbench.Failure;
import ptahydb.workbench.TextFiles;
import ptahydb.workbench.migrate.MigrationDirectory;

/** Reads files for lint, which unlike a migration run takes any name and needs no pairs. */
public final class LintSources {
  private static final Pattern VERSIONED = Pattern.compile("(\\d{1,18})_.+\\.(up|down)\\.sql");

  private LintSources() {}

  /** The files in the order of their versions. One with no version stands outside the history. */
  public static List<LintSource> in(Path directory) {
    List<LintSource> sources =
        MigrationDirectory.sqlFiles(directory).stream()
            .map(LintSources::placed)
            .sorted(Comparator.comparingLong(LintSource::getVersion))
            .toList();
    if (sources.isEmpty()) {
      throw new Failure("%s holds no .sql or .yql file", directory);
    }
    return sources;
  }

  public static LintSource of(Path file) {
    return LintSource.newBuilder().setName(file.toString()).setSql(TextFiles.read(file)).build();
  }

  private static LintSource placed(Path file) {
    String name = file.getFileName().toString();
    Matcher versioned = VERSIONED.matcher(name);
    boolean down = versioned.matches() && versioned.group(2).equals("down");
    return of(file).toBuilder()
        .setVersion(versioned.matches() ? Long.parseLong(versioned.group(1)) : 0)
        .setUp(!down)
        .setDown(down)
        .setRepeatable(MigrationDirectory.REPEATABLE.matcher(name).matches())
        .build();
  }
}
