package ptahydb.recorder;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * The part of a database to which a case's commands are confined.
 *
 * @param directory its path from the database root; empty for the whole database
 */
public record Scope(String url, String directory) {
  /** The one directory below its own that a case may also use. */
  private static final String NESTED = "/nested";

  /** The migration commands that keep records, which go to the directory. */
  private static final Set<String> RECORDING = Set.of("up", "down", "status", "log", "tag");

  /** These take no scope: their files name the tables. */
  private static final Set<String> NAMING_TABLES = Set.of("seed", "verify");

  public static Scope newDirectoryIn(String url) {
    return new Scope(url, "ptah_test/t" + UUID.randomUUID().toString().replace("-", ""));
  }

  /** The same command as a plan that changes nothing. */
  public static List<String> asDryRun(List<String> command) {
    return command.stream()
        .map(word -> word.equals("--auto-approve") ? "--dry-run" : word)
        .toList();
  }

  public List<String> confine(List<String> command) {
    var scoped = new ArrayList<>(command);
    scoped.addAll(List.of("--db-url", url));
    if (RECORDING.contains(command.get(1))) {
      scoped.addAll(List.of("--migrations-schema", directory));
    } else if (!directory.isEmpty() && Collections.disjoint(NAMING_TABLES, command.subList(0, 2))) {
      scoped.addAll(List.of("--schemas", directory + "," + directory + NESTED));
    }
    return scoped;
  }
}
