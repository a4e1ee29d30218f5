package ptahydb.workbench.migrate;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ptahydb.workbench.Failure;

/**
 * A directory in Ptah's own format, subdirectories included.
 *
 * @param versioned by version
 * @param repeatable by identity, which is the order they run in
 */
public record MigrationDirectory(
    NavigableMap<Long, Migration> versioned, SortedMap<String, Script> repeatable) {

  private static final Pattern VERSIONED = Pattern.compile("(\\d{10})_(.+)\\.(up|down)\\.sql");
  public static final Pattern REPEATABLE = Pattern.compile("R__([\\w-]{1,255})\\.sql");
  private static final Pattern WORD_START = Pattern.compile("(?<![\\p{L}\\p{N}])\\p{L}");

  /** The two files of one version. */
  public record Migration(long version, String description, Script up, Script down) {}

  public static MigrationDirectory read(Path directory) {
    SortedMap<Long, Path> ups = new TreeMap<>();
    SortedMap<Long, Path> downs = new TreeMap<>();
    SortedMap<String, Path> repeatables = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Path file : sqlFiles(directory)) {
      String name = file.getFileName().toString();
      Matcher versioned = VERSIONED.matcher(name);
      Matcher repeatable = REPEATABLE.matcher(name);
      if (versioned.matches() && !versioned.group(2).endsWith(".checkpoint")) {
        add(versioned.group(3).equals("up") ? ups : downs, Long.valueOf(versioned.group(1)), file);
      } else if (repeatable.matches()) {
        add(repeatables, repeatable.group(1), file);
      } else {
        throw new Failure(
            "%s: the workbench runs files named like 0000000001_name.up.sql,"
                + " 0000000001_name.down.sql or R__name.sql",
            file);
      }
    }
    var read = new MigrationDirectory(new TreeMap<>(), new TreeMap<>());
    ups.forEach(
        (version, up) -> read.versioned.put(version, pair(version, up, downs.remove(version))));
    if (!downs.isEmpty()) {
      throw new Failure("%s has no up file", downs.firstEntry().getValue());
    }
    repeatables.forEach((identity, file) -> read.repeatable.put(identity, Script.read(file)));
    return read;
  }

  /** Every SQL file below a directory, in the order of their paths. */
  public static List<Path> sqlFiles(Path directory) {
    if (!Files.isDirectory(directory)) {
      throw new Failure("%s: no such directory", directory);
    }
    try (Stream<Path> files = Files.walk(directory, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(file -> file.toString().matches("(?is).*\\.(sql|yql)"))
          .filter(Files::isRegularFile)
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException e) {
      throw new Failure(e, "cannot read %s: %s", directory, e);
    }
  }

  private static <K> void add(Map<K, Path> files, K key, Path file) {
    Path earlier = files.put(key, file);
    if (earlier != null) {
      throw new Failure("%s and %s are both migration %s", earlier, file, key);
    }
  }

  private static Migration pair(long version, Path up, @Nullable Path down) {
    if (down == null) {
      throw new Failure("%s has no down file", up);
    }
    String words = VERSIONED.matcher(up.getFileName().toString()).replaceFirst("$2");
    String description =
        WORD_START
            .matcher(words.replace('_', ' ').toLowerCase(Locale.ROOT))
            .replaceAll(initial -> initial.group().toUpperCase(Locale.ROOT));
    return new Migration(version, description, Script.read(up), Script.read(down));
  }
}
