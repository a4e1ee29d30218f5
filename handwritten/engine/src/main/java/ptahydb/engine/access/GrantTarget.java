package ptahydb.engine.access;

import java.util.Locale;
import java.util.Optional;
import ptahydb.engine.Families;
import ptahydb.generated.Capability;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Subject;

/**
 * Something with an access list, as the host names it.
 *
 * @param kind one of the three below, or a model's grant type in lower case
 * @param path of the database, empty; of a resource pool, its name
 */
public record GrantTarget(String kind, SchemePath path) implements Mention {
  public static final GrantTarget DATABASE = new GrantTarget("database", SchemePath.of(""));
  public static final String DIRECTORY = "schema";

  /** A view's kind too. */
  public static final String TABLE = Subject.TABLE;

  public static final String POOL = "resource pool";
  public static final String POOLS = ".metadata/workload_manager/pools";

  public static GrantTarget directory(String directory) {
    return directory.isEmpty() ? DATABASE : new GrantTarget(DIRECTORY, SchemePath.of(directory));
  }

  /** Empty for an object of a kind that has no access list. */
  public static Optional<GrantTarget> of(Model<?> model, SchemePath path) {
    return model
        .scope()
        .map(scope -> scope.grant().toLowerCase(Locale.ROOT))
        .filter(type -> !type.isEmpty())
        .map(type -> new GrantTarget(type, path));
  }

  /** The standalone object that this is, if it is one. */
  public Optional<Subject> object() {
    return Families.objects().stream()
        .map(FamilyRules::model)
        .filter(model -> of(model, path).filter(this::equals).isPresent())
        .findAny()
        .map(model -> Subject.object(model.kind(), path));
  }

  public void validate() {
    if (equals(DATABASE)) {
      return;
    }
    if (!kind.equals(DIRECTORY) && !kind.equals(TABLE) && object().isEmpty()) {
      throw Refusal.unsupported("YDB keeps no permissions on a %s", Reason.term(kind));
    }
    path.validate();
  }

  /** From the database on, and empty for the database itself. */
  public String relative() {
    return kind.equals(POOL) ? POOLS + "/" + path : path.toString();
  }

  public String absolute(String database) {
    return equals(DATABASE) ? database : database + "/" + relative();
  }

  /**
   * The path that a GRANT names: relative wherever the server resolves that, so that a migration
   * runs in a database of any name.
   */
  public String written(String database, Capabilities target) {
    if (relative().contains("/")
        || (!equals(DATABASE) && target.has(Capability.RELATIVE_GRANT_PATHS))) {
      return relative();
    }
    if (database.isEmpty()) {
      throw Refusal.unsupported(
          "this YDB takes a grant on %s only by its absolute path, and the command names no"
              + " database; plan against the database instead",
          this);
    }
    return absolute(database);
  }

  @Override
  public String mention() {
    return (equals(DATABASE)
            ? Reason.of("the database")
            : Reason.of("%s %s", Reason.term(kind.equals(DIRECTORY) ? "directory" : kind), path))
        .mention();
  }
}
