package ptahydb.kernel.plan;

import org.jspecify.annotations.Nullable;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Reason;
import ptahydb.kernel.SchemePath;

/**
 * What a value or a step is about: an object at a path, or a named part of the table there.
 *
 * @param kind one of the host's kinds below, or a model's kind
 * @param part the name of a column or an index, and empty for an object
 */
public record Subject(String kind, SchemePath path, String part) implements Mention {
  public static final String TABLE = "table";
  public static final String COLUMN = "column";
  public static final String INDEX = "index";
  public static final String VIEW = "view";

  public static Subject object(String kind, SchemePath path) {
    return new Subject(kind, path, "");
  }

  public static Subject table(SchemePath path) {
    return object(TABLE, path);
  }

  public static Subject view(SchemePath path) {
    return object(VIEW, path);
  }

  public static Subject column(SchemePath table, String name) {
    return new Subject(COLUMN, table, name);
  }

  public static Subject index(SchemePath table, String name) {
    return new Subject(INDEX, table, name);
  }

  public boolean isPart() {
    return !part.isEmpty();
  }

  // Written out, since a record's own two are slow until the optimizing compiler has run.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Subject subject
        && path.equals(subject.path)
        && part.equals(subject.part)
        && kind.equals(subject.kind);
  }

  @Override
  public int hashCode() {
    return 31 * (31 * kind.hashCode() + path.hashCode()) + part.hashCode();
  }

  @Override
  public String mention() {
    Mention noun = Reason.term(kind.substring(kind.lastIndexOf('/') + 1).replace('-', ' '));
    return (isPart()
            ? Reason.of("%s %s of table %s", noun, Reason.name(part), path)
            : Reason.of("%s %s", noun, path))
        .mention();
  }
}
