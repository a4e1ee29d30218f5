package ptahydb.kernel.plan;

import java.util.Optional;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model;

/**
 * An object that must exist for as long as another does, such as the secret of a data source.
 *
 * @param kind a model's kind, {@link Subject#TABLE}, or empty for whatever is at the path
 * @param path as its user writes it: absolute, or relative to the database
 */
public record Need(String kind, String path) {

  public static Need of(Model<?> model, String path) {
    return new Need(model.kind(), path);
  }

  /** The table, with its columns, indexes, changefeeds and settings. */
  public static Need table(String path) {
    return new Need(Subject.TABLE, path);
  }

  public static Need anything(String path) {
    return new Need("", path);
  }

  /** Nothing for an absolute path that is not known to be in the database. */
  public Optional<Subject> in(String database) {
    return Optional.of(SchemePath.within(database, path))
        .filter(relative -> !relative.startsWith("/"))
        .map(relative -> Subject.object(kind, SchemePath.of(relative)));
  }
}
