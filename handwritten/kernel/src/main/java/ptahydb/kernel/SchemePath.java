package ptahydb.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ptahydb.kernel.Reason.number;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import ptahydb.kernel.yql.Yql;

/**
 * Where an object lives, relative to the database. The directory is what Ptah calls its schema: it
 * is empty at the root, and slashes separate its elements.
 */
public record SchemePath(String directory, String name) implements Mention, Comparable<SchemePath> {
  public static final int MAX_ELEMENT_BYTES = 255;

  /** Twice what YDB allows by default. */
  private static final int MAX_DEPTH = 64;

  /** The directory at the root of a database that holds its dev realms. */
  public static final String DEV_REALMS = "ptah_dev";

  /** Every printable ASCII character but the space and the slash, as YDB's scheme takes them. */
  private static final Pattern ELEMENT = Pattern.compile("[!-.0-~]+");

  /** Splits {@code app/orders} at its last slash. */
  public static SchemePath of(String relative) {
    int slash = relative.lastIndexOf('/');
    return new SchemePath(relative.substring(0, Math.max(slash, 0)), relative.substring(slash + 1));
  }

  /** A path from the database on, if it is an absolute one in that database; else as it is. */
  public static String within(String database, String path) {
    return !database.isEmpty() && path.startsWith(database + "/")
        ? path.substring(database.length() + 1)
        : path;
  }

  /** Refuses a path that YDB would refuse, or that would leave the database. */
  public void validate() {
    validateDirectory(directory);
    validateElement(name);
  }

  public static void validateDirectory(String directory) {
    if (!directory.isEmpty()) {
      String[] elements = directory.split("/", MAX_DEPTH + 1);
      if (elements.length > MAX_DEPTH) {
        throw Refusal.invalid("a path takes at most %s directories", number(MAX_DEPTH));
      }
      for (String element : elements) {
        if (element.isEmpty()) {
          throw Refusal.invalid(
              "directory %s must be relative to the database, with no leading, trailing or doubled"
                  + " slash",
              Reason.name(directory));
        }
        validateElement(element);
      }
    }
  }

  public static void validateElement(String element) {
    if (element.contains("/")) {
      throw Refusal.invalid(
          "name %s holds a slash; write its directory as the schema", Reason.name(element));
    }
    if (!ELEMENT.matcher(element).matches() || element.equals(".") || element.equals("..")) {
      throw Refusal.invalid(
          "%s is no name YDB takes: use printable ASCII without spaces, and not only one or two"
              + " dots",
          Reason.name(element));
    }
    if (element.getBytes(UTF_8).length > MAX_ELEMENT_BYTES) {
      throw Refusal.invalid("a name takes at most %s bytes", number(MAX_ELEMENT_BYTES));
    }
  }

  /** The directories above this path, nearest first, without the root. */
  public List<SchemePath> ancestors() {
    List<SchemePath> ancestors = new ArrayList<>();
    for (SchemePath path = this; !path.directory.isEmpty(); ) {
      path = of(path.directory);
      ancestors.add(path);
    }
    return ancestors;
  }

  /**
   * Whether no plan manages what this directory holds. YDB's own have names that start with a dot.
   */
  public boolean isLeftOut() {
    return name.startsWith(".") || equals(of(DEV_REALMS));
  }

  public String absolute(String database) {
    return database + "/" + this;
  }

  /** Such as {@code app.accounts}: how Ptah spells a table in its own reports. */
  public String dotted() {
    return directory.isEmpty() ? name : directory + "." + name;
  }

  public String yql() {
    return Yql.name(toString());
  }

  // Written out, since a record's own two are slow until the optimizing compiler has run.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SchemePath path
        && name.equals(path.name)
        && directory.equals(path.directory);
  }

  @Override
  public int hashCode() {
    return 31 * directory.hashCode() + name.hashCode();
  }

  @Override
  public int compareTo(SchemePath other) {
    int order = directory.compareTo(other.directory);
    return order != 0 ? order : name.compareTo(other.name);
  }

  @Override
  public String mention() {
    return Reason.name(toString()).mention();
  }

  @Override
  public String toString() {
    return directory.isEmpty() ? name : directory + "/" + name;
  }
}
