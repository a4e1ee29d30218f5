package ptahydb.database.dev;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import ptahydb.database.inspect.Directories;
import ptahydb.database.session.Session;
import ptahydb.engine.family.coordination.CoordinationRules;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.wire.ydb.scheme.Entry;

/**
 * Lists and empties a session's root, or directories of it. Both read one walk, and a removal names
 * only what the walk met, so it cannot leave the root.
 */
public final class Cleanup {
  /** How a cleanup ended. */
  public sealed interface Result {
    record Cleaned() implements Result {}

    /** Nothing was dropped, because these cannot be. */
    record Blocked(List<DevObject> objects) implements Result {}

    /** Some objects may be gone, and others are not. */
    record Stopped(Reason reason) implements Result {}
  }

  private final Session session;
  private final List<String> schemas;
  private final Predicate<DevObject> leftAlone;

  private Cleanup(Session session, List<String> schemas, Predicate<DevObject> leftAlone) {
    this.session = session;
    this.schemas = schemas;
    this.leftAlone = leftAlone;
  }

  /** Of the named directories, which stay, or with none of the whole root. */
  public static Cleanup of(Session session, List<String> schemas) {
    List<String> directories = schemas.stream().map(s -> s.equals("/") ? "" : s).toList();
    directories.forEach(SchemePath::validateDirectory);
    return new Cleanup(session, directories, object -> belongsToOthers(session, object));
  }

  /** Of a realm that ends, where everything is the run's own. */
  static Cleanup ofEndingRealm(Session session) {
    return new Cleanup(session, List.of(), _ -> false);
  }

  private static boolean belongsToOthers(Session session, DevObject object) {
    return object.path().name().startsWith(".")
        || object.equals(new DevObject(CoordinationRules.LOCK_NODE, Entry.Type.COORDINATION_NODE))
        || (session.realm().isEmpty()
            && object.equals(
                new DevObject(SchemePath.of(SchemePath.DEV_REALMS), Entry.Type.DIRECTORY)));
  }

  /** Each directory's entries in name order, and a directory after its contents. */
  public List<DevObject> list() {
    var directories = new Directories(session);
    List<DevObject> found = new ArrayList<>();
    for (String top : schemas.isEmpty() ? List.of("") : schemas) {
      if (schemas.stream().noneMatch(other -> isBelow(top, other))) {
        requireOurs(directories, top);
        walk(directories, top, found);
      }
    }
    return found;
  }

  private void requireOurs(Directories directories, String directory) {
    var inside = new SchemePath(directory, "");
    if (inside.ancestors().stream()
            .anyMatch(above -> leftAlone.test(new DevObject(above, Entry.Type.DIRECTORY)))
        || directories.nestedDatabaseAbove(inside).isPresent()) {
      throw Refusal.invalid(
          "directory %s belongs to the server, to the dev realms or to another database, and is never cleaned",
          name(directory));
    }
  }

  private void walk(Directories directories, String directory, List<DevObject> found) {
    for (Entry entry : List.copyOf(directories.entries(directory).values())) {
      var object = new DevObject(new SchemePath(directory, entry.getName()), entry.getType());
      if (leftAlone.test(object)) {
        continue;
      }
      String path = object.path().toString();
      boolean isDirectory = entry.getType() == Entry.Type.DIRECTORY;
      if (isDirectory) {
        walk(directories, path, found);
      }
      if (!isDirectory
          || schemas.stream().noneMatch(kept -> kept.equals(path) || isBelow(kept, path))) {
        found.add(object);
      }
    }
  }

  private static boolean isBelow(String directory, String other) {
    return !directory.equals(other) && (other.isEmpty() || directory.startsWith(other + "/"));
  }

  /**
   * Removes all that {@link #list} finds, unless one object cannot go.
   *
   * @throws Refusal if it could not list
   */
  public Result run() {
    session.transactions().requireNoneOpen();
    List<DevObject> objects = list();
    List<DevObject> blocking = objects.stream().filter(o -> o.whyItStays().isPresent()).toList();
    if (!blocking.isEmpty()) {
      return new Result.Blocked(blocking);
    }
    List<DevObject> inTurn =
        objects.stream()
            .sorted(Comparator.comparing(o -> o.removal().orElseThrow().turn()))
            .toList();
    for (int i = 0; i < inTurn.size(); i++) {
      DevObject object = inTurn.get(i);
      Optional<Reason> fault = faultOf(() -> remove(object));
      if (fault.isPresent()) {
        return new Result.Stopped(
            Reason.of(
                "the cleanup stopped at %s, after %s of %s objects: %s",
                object, number(i), number(inTurn.size()), fault.get()));
      }
    }
    return (objects.isEmpty() ? Optional.<Reason>empty() : faultOf(this::leftover))
        .<Result>map(Result.Stopped::new)
        .orElseGet(Result.Cleaned::new);
  }

  private Optional<Reason> remove(DevObject object) {
    String path = object.path().absolute(session.root());
    return session
        .guard()
        .write(() -> object.removal().orElseThrow().send().apply(session.connection(), path))
        .fault();
  }

  /** A replication, for one, makes its tables some time after it is created. */
  private Optional<Reason> leftover() {
    return list().stream()
        .findFirst()
        .map(object -> Reason.of("%s appeared while the cleanup ran", object));
  }

  private static Optional<Reason> faultOf(Supplier<Optional<Reason>> step) {
    try {
      return step.get();
    } catch (Refusal refusal) {
      return Optional.of(refusal.reason());
    }
  }
}
