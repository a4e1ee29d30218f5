package ptahydb.database.inspect;

import static ptahydb.kernel.Reason.name;

import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import ptahydb.database.connection.Connection;
import ptahydb.database.session.Session;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.wire.ydb.scheme.Entry;
import ptahydb.wire.ydb.scheme.ListDirectoryResult;
import ptahydb.wire.ydb.table.DescribeTableResult;

/**
 * Listings, kept for one call. Some of YDB's services answer alike for a path that does not exist
 * and for one the user may not see, so only the listing of its parent proves that a path is free.
 */
public final class Directories {
  private final Connection connection;
  private final String root;
  private final Map<String, SortedMap<String, Entry>> listings = new ConcurrentHashMap<>();
  private final Map<String, Entry> selves = new ConcurrentHashMap<>();
  private final Map<SchemePath, Boolean> databases = new ConcurrentHashMap<>();

  public Directories(Session session) {
    connection = session.connection();
    root = session.root();
  }

  /** The entries of a directory by name; none where the path is free or holds an object. */
  public SortedMap<String, Entry> entries(String directory) {
    SortedMap<String, Entry> entries = listings.get(directory);
    if (entries == null) {
      entries = list(directory);
      listings.put(directory, entries);
    }
    return entries;
  }

  private SortedMap<String, Entry> list(String directory) {
    SortedMap<String, Entry> entries = new TreeMap<>();
    SchemePath path = SchemePath.of(directory);
    String absolute = directory.isEmpty() ? root : path.absolute(root);
    Optional<ListDirectoryResult> listing = connection.listDirectory(absolute);
    listing.ifPresent(found -> selves.put(absolute, found.getSelf()));
    if (listing.isEmpty() && (directory.isEmpty() || stillListed(path))) {
      throw Refusal.precondition(
          "YDB does not list the directory %s; the user needs ydb.granular.describe_schema on it",
          name(directory.isEmpty() ? root : directory));
    }
    // YDB lists a table too, with its indexes as children.
    listing
        .filter(found -> directory.isEmpty() || found.getSelf().getType() == Entry.Type.DIRECTORY)
        .ifPresent(
            found -> found.getChildrenList().forEach(entry -> entries.put(entry.getName(), entry)));
    return entries;
  }

  /** A listing describes its own path as DescribePath does, with the access list. */
  Optional<Entry> listed(String absolute) {
    return Optional.ofNullable(selves.get(absolute));
  }

  /** What is at a path now, or nothing if the path is provably free. */
  public Optional<Entry> occupant(SchemePath path) {
    Optional<Entry> entry = connection.describePath(path.absolute(root));
    if (entry.isEmpty() && stillListed(path)) {
      throw Refusal.precondition(
          "YDB lists %s and does not describe it; the user needs ydb.granular.describe_schema on it",
          path);
    }
    return entry;
  }

  /** Whether the parent names the path, asking again if the listing that does may be stale. */
  private boolean stillListed(SchemePath path) {
    if (!entries(path.directory()).containsKey(path.name())) {
      return false;
    }
    listings.remove(path.directory());
    return entries(path.directory()).containsKey(path.name());
  }

  /** Takes note of a drop that YDB confirmed, which saves listing the directory again. */
  public void dropped(SchemePath path) {
    Optional.ofNullable(listings.get(path.directory()))
        .ifPresent(entries -> entries.remove(path.name()));
  }

  /** The database nested in the session's that holds a path, if one does. */
  public Optional<SchemePath> nestedDatabaseAbove(SchemePath path) {
    return path.ancestors().stream().filter(this::isDatabase).findAny();
  }

  /** A user may have rights on a directory and none on those above it. */
  private boolean isDatabase(SchemePath path) {
    return databases.computeIfAbsent(
        path,
        _ ->
            connection
                .describePathIfShown(path.absolute(root))
                .filter(entry -> entry.getType() == Entry.Type.DATABASE)
                .isPresent());
  }

  /**
   * What the table service says of a path, or nothing if the path is free. It describes a topic
   * too, with no key; any other object is refused.
   */
  public Optional<DescribeTableResult> table(SchemePath path) {
    Optional<DescribeTableResult> table = connection.describeTable(path.absolute(root));
    if (table.isPresent() || occupant(path).isEmpty()) {
      return table;
    }
    // Another run may have created it between the two reads.
    return Optional.of(
        connection.describeTable(path.absolute(root)).orElseThrow(Directories::notATable));
  }

  public static Refusal notATable() {
    return Refusal.foreign("its path holds something that is not a table");
  }
}
