package ptahydb.database.inspect;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ptahydb.database.connection.Connection;
import ptahydb.database.connection.Tasks;
import ptahydb.database.describe.Descriptions;
import ptahydb.database.describe.ObjectReader;
import ptahydb.database.describe.SystemView;
import ptahydb.database.describe.TableDescriptions;
import ptahydb.database.session.Session;
import ptahydb.engine.access.GrantTarget;
import ptahydb.engine.common.Comment;
import ptahydb.engine.common.View;
import ptahydb.engine.common.ViewQuery;
import ptahydb.engine.family.coordination.CoordinationRules;
import ptahydb.engine.family.topic.TopicRules;
import ptahydb.generated.AsyncReplication;
import ptahydb.generated.Capability;
import ptahydb.generated.ObjectRemainder;
import ptahydb.generated.Topic;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.ydb.scheme.Entry;
import ptahydb.wire.ydb.table.DescribeTableResult;

/**
 * Reads directories and describes what they hold, many calls at a time. The findings come in path
 * order whatever the timing, and a read that fails anywhere returns nothing.
 */
public final class Inspector {
  private static final Duration UNDESCRIBED_FOR = Duration.ofSeconds(10);

  /** At the root, where the dev databases of other runs live. */
  private static final SchemePath DEV_REALMS = SchemePath.of(SchemePath.DEV_REALMS);

  /** Those, and the directories that only the server writes. */
  private static final Set<SchemePath> NEVER_ENTERED =
      Stream.of(DEV_REALMS.name(), ".sys", ".sys_health", ".metadata", ".tmp", ".backups")
          .map(SchemePath::of)
          .collect(Collectors.toSet());

  private final Session session;
  private final Connection connection;
  private final String root;
  private final Directories directories;

  /** A table's description has its access list, which saves a second call for each table. */
  private final Map<String, Entry> tableEntries = new ConcurrentHashMap<>();

  private Inspector(Session session) {
    this.session = session;
    connection = session.connection();
    root = session.root();
    directories = new Directories(session);
  }

  /** Reads exactly the given directories or, given none, the whole database. */
  public static List<Finding> read(Session session, List<String> selected) {
    return new Inspector(session).read(selected);
  }

  /** A read, with the access lists of the database and of all that the read describes. */
  public record WithAccess(
      List<Finding> findings, List<AccessList> lists, Known<Principals> principals) {}

  public static WithAccess readWithAccess(
      Session session, List<String> selected, List<Finding> databaseWide) {
    var inspector = new Inspector(session);
    Future<Known<Principals>> principals = Tasks.start(() -> Principals.read(session.connection()));
    try {
      List<Finding> findings =
          Stream.concat(inspector.read(selected).stream(), databaseWide.stream()).toList();
      return new WithAccess(
          findings,
          inspector.all(AccessList.targets(findings), inspector::accessList),
          Tasks.result(principals));
    } finally {
      principals.cancel(true);
    }
  }

  private List<Finding> read(List<String> selected) {
    return selected.isEmpty()
        ? Followed.settle(all(directory("", true), Supplier::get), List::of)
        : Followed.settle(
            all(all(selected, this::selection), Supplier::get),
            () -> replicationsOutside(selected));
  }

  /**
   * A selected directory need not exist, its path may hold an object, and a user who may see it
   * need not see the database, or the directory of the pools.
   */
  private List<AccessList> accessList(GrantTarget target) {
    boolean directory = target.kind().equals(GrantTarget.DIRECTORY);
    Optional<Entry> entry = selfOf(target.absolute(root));
    if (directory
        ? entry.filter(found -> found.getType() == Entry.Type.DIRECTORY).isEmpty()
        : entry.isEmpty()
            && (target.equals(GrantTarget.DATABASE) || target.kind().equals(GrantTarget.POOL))) {
      return List.of();
    }
    String above = GrantTarget.directory(target.path().directory()).absolute(root);
    return List.of(
        AccessList.of(
            target,
            described(target.path(), entry),
            () -> described(target.path(), selfOf(above))));
  }

  private Optional<Entry> selfOf(String absolute) {
    return Optional.ofNullable(tableEntries.get(absolute))
        .or(() -> directories.listed(absolute))
        .or(() -> limited(() -> connection.describePathIfShown(absolute)));
  }

  /** The objects that no directory lists. */
  public static Known<List<Finding>> databaseWide(Session session) {
    if (!session.capabilities().has(Capability.RESOURCE_POOLS) || session.realm().isPresent()) {
      return new Known.Unread<>(
          Reason.of(
              "they are read only where monitoring= shows their feature flag on, and in no dev realm"));
    }
    try {
      var inspector = new Inspector(session);
      return new Known.Present<>(
          inspector.all(SystemView.DATABASE_WIDE, view -> inspector.rowsOf(view)));
    } catch (Refusal refusal) {
      refusal.rethrowIfUnavailable();
      return new Known.Unread<>(refusal.reason());
    }
  }

  private <T> List<Finding> rowsOf(SystemView<T> view) {
    return view.all(session).entrySet().stream()
        .flatMap(row -> standalone(view.rules(), row.getKey().path(), _ -> row.getValue()).stream())
        .toList();
  }

  /** Reads the objects outside the given directories that may depend on one inside them. */
  public static List<Finding> dependentsOutside(Session session, List<String> selected) {
    return new Inspector(session).dependents("", Set.copyOf(selected));
  }

  /** A user may have rights on the selected directories alone. */
  private List<Finding> replicationsOutside(List<String> selected) {
    try {
      return dependents("", Set.copyOf(selected));
    } catch (Refusal refusal) {
      return unread(
          Subject.object(AsyncReplication.MODEL.kind(), SchemePath.of("")), refusal.reason());
    }
  }

  /** YDB can list a new replica for a moment before it describes it. */
  private DescribeTableResult describeTable(SchemePath path) {
    String absolute = path.absolute(root);
    return described(
        path, connection.await(UNDESCRIBED_FOR, () -> connection.describeTable(absolute)));
  }

  private List<Finding> dependents(String directory, Set<String> skipped) {
    return all(
        List.copyOf(limited(() -> directories.entries(directory)).values()),
        entry -> {
          var path = new SchemePath(directory, entry.getName());
          if (entry.getType() == Entry.Type.DIRECTORY) {
            return NEVER_ENTERED.contains(path) ? List.of() : dependents(path.toString(), skipped);
          }
          return ObjectReader.of(entry.getType())
                      .filter(reader -> reader.rules().assessedUnchanged())
                      .isPresent()
                  && !skipped.contains(directory)
              ? limited(() -> object(path, entry))
              : List.of();
        });
  }

  /** No plan manages a dot directory, yet an object there may depend on one that a plan changes. */
  private List<Finding> leftOut(SchemePath directory) {
    if (NEVER_ENTERED.contains(directory)) {
      return List.of();
    }
    return dependents(directory.toString(), Set.of()).stream()
        .flatMap(found ->
            switch (found) {
              case Finding.Standalone(ModelValue<?> value) ->
                  unread(value.subject(), Reason.of("its directory's name starts with a dot"))
                      .stream();
              case Finding.Unread _ -> Stream.of(found);
              default -> Stream.empty();
            })
        .toList();
  }

  private List<Supplier<List<Finding>>> selection(String directory) {
    SchemePath inside = new SchemePath(directory, "");
    boolean leftOut =
        inside.ancestors().stream().anyMatch(SchemePath::isLeftOut)
            || limited(() -> directories.nestedDatabaseAbove(inside)).isPresent();
    return leftOut ? List.of(listed(directory)) : directory(directory, false);
  }

  /**
   * Lists a directory, and gives the reads of what it holds in path order. They wait for the whole
   * tree to be listed, so that a few threads make all of them.
   */
  private List<Supplier<List<Finding>>> directory(String directory, boolean descend) {
    List<Entry> entries = List.copyOf(limited(() -> directories.entries(directory)).values());
    List<SchemePath> below =
        entries.stream()
            .filter(entry -> descend && entry.getType() == Entry.Type.DIRECTORY)
            .map(entry -> new SchemePath(directory, entry.getName()))
            .toList();
    Iterator<List<Supplier<List<Finding>>>> readsBelow =
        connection.readLimit().all(below, this::inside).iterator();
    List<Supplier<List<Finding>>> reads = new ArrayList<>(List.of(listed(directory)));
    for (Entry entry : entries) {
      if (entry.getType() != Entry.Type.DIRECTORY) {
        reads.add(() -> limited(() -> object(new SchemePath(directory, entry.getName()), entry)));
      } else if (descend) {
        reads.addAll(readsBelow.next());
      }
    }
    return reads;
  }

  private List<Supplier<List<Finding>>> inside(SchemePath directory) {
    return directory.isLeftOut()
        ? List.of(() -> leftOut(directory))
        : directory(directory.toString(), true);
  }

  private static Supplier<List<Finding>> listed(String directory) {
    return () -> List.of(new Finding.Listed(directory));
  }

  private List<Finding> topic(SchemePath path) {
    var described = described(path, connection.describeTopic(path.absolute(root)));
    return standalone(TopicRules.INSTANCE, path, s -> Descriptions.topic(s, described));
  }

  private List<Finding> node(SchemePath path) {
    var described = described(path, connection.describeNode(path.absolute(root)));
    return standalone(CoordinationRules.INSTANCE, path, s -> Descriptions.node(s, described));
  }

  private List<Finding> object(SchemePath path, Entry entry) {
    return switch (entry.getType()) {
      case TABLE, COLUMN_TABLE -> List.of(table(path, describeTable(path)));
      case TOPIC -> topic(path);
      case COORDINATION_NODE ->
          path.equals(CoordinationRules.LOCK_NODE)
              ? List.of(new Finding.LockNode(path))
              : node(path);
      case VIEW -> List.of(view(path));
      case PERS_QUEUE_GROUP ->
          unread(
              Subject.object(Topic.MODEL.kind(), path),
              Reason.of("it is a queue of the older kind"));

      case COLUMN_STORE -> unread(Subject.table(path), Reason.of("it is a column store"));
      case SEQUENCE -> unread(Subject.table(path), Reason.of("it is a sequence"));
      // No plan touches what has no reader; a creation at its path is refused.
      case DIRECTORY,
          DATABASE,
          SYS_VIEW,
          REPLICATION,
          TRANSFER,
          EXTERNAL_TABLE,
          EXTERNAL_DATA_SOURCE,
          RESOURCE_POOL,
          SECRET,
          STREAMING_QUERY ->
          ObjectReader.of(entry.getType())
              .map(reader -> standalone(reader, path))
              .orElse(List.of());
      case TYPE_UNSPECIFIED, RTMR_VOLUME, BLOCK_STORE_VOLUME, UNRECOGNIZED ->
          throw Refusal.precondition(
              "%s is a scheme entry of kind %s, which this provider does not know",
              path, Reason.number(entry.getTypeValue()));
    };
  }

  private static <T> T described(SchemePath path, Optional<T> description) {
    return description.orElseThrow(() ->
        Refusal.precondition(
            "YDB lists %s and does not describe it: it is being created or dropped, or the user"
                + " needs ydb.granular.describe_schema on it",
            path));
  }

  /** The view service gives the query, and only the table service the attributes. */
  private Finding view(SchemePath path) {
    String query = described(path, connection.describeView(path.absolute(root))).getQueryText();
    String comment =
        described(path, connection.describeTable(path.absolute(root)))
            .getAttributesOrDefault(Comment.key(Subject.view(path)), "");
    return new Finding.HeldView(new View(path, ViewQuery.relativeTo(root, query), comment));
  }

  private Finding table(SchemePath path, DescribeTableResult described) {
    tableEntries.put(path.absolute(root), described.getSelf());
    Subject subject = Subject.table(path);
    return Followed.replica(path, described)
        .or(() -> OwnTables.instead(path, described))
        .orElseGet(() ->
            finding(
                subject,
                TableDescriptions.table(session, path, described),
                table -> new Finding.Table(path, table)));
  }

  private <T> List<Finding> standalone(ObjectReader<T> reader, SchemePath path) {
    return standalone(
        reader.rules(), path, subject -> described(path, reader.read(session, subject)));
  }

  private static <T> List<Finding> standalone(
      FamilyRules<T> rules, SchemePath path, Function<Subject, Known<T>> describe) {
    Subject subject = Subject.object(rules.model().kind(), path);
    Known<T> known = describe.apply(subject);
    Finding object =
        finding(
            subject,
            known,
            value -> new Finding.Standalone(new ModelValue<>(rules, subject, value)));
    Optional<Reason> beyond =
        known instanceof Known.Present<T>(T value)
            ? rules.model().shape().unstated(value)
            : Optional.empty();
    Subject remainder = Subject.object(ObjectRemainder.MODEL.kind(), path);
    return Stream.concat(
            Stream.of(object), beyond.map(why -> new Finding.Unread(remainder, why)).stream())
        .toList();
  }

  private static <T> Finding finding(
      Subject subject, Known<T> known, Function<T, Finding> present) {
    return switch (known) {
      case Known.Present<T>(T value) -> present.apply(value);
      case Known.Unread<T>(Reason why) -> new Finding.Unread(subject, why);
      case Known.Absent<T> _ -> throw new IllegalStateException("a description is of something");
    };
  }

  private static List<Finding> unread(Subject subject, Reason why) {
    return List.of(new Finding.Unread(subject, why));
  }

  private <I, R> List<R> all(List<I> inputs, Function<I, List<R>> read) {
    return connection.readLimit().all(inputs, read).stream().flatMap(List::stream).toList();
  }

  private <T> T limited(Supplier<T> call) {
    return connection.readLimit().within(call);
  }
}
