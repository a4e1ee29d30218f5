package ptahydb.sandbox.scheme;

import static java.util.Objects.requireNonNull;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.PRECONDITION_FAILED;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SCHEME_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.UNAUTHORIZED;

import com.google.protobuf.UnknownFieldSet;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Fields;
import tech.ydb.proto.common.CommonProtos.VirtualTimestamp;
import tech.ydb.proto.scheme.SchemeOperationProtos.Entry;
import tech.ydb.proto.scheme.SchemeOperationProtos.Permissions;
import tech.ydb.proto.scheme.SchemeOperationProtos.PermissionsAction;

/** The database's paths, and the checks YDB makes on every one of them. */
public final class SchemeTree {
  public static final String ANONYMOUS_OWNER = "root@builtin";

  /** A field number that no description of YDB's has yet. */
  private static final int LATER_FIELD = 99;

  private static final int MAX_DEPTH = 32;
  private static final int MAX_NAME_LENGTH = 255;
  private static final SchemePath SYSTEM_VIEWS = SchemePath.DATABASE.resolve(".sys");

  /** What a new cluster grants on its root, and so on everything in it. */
  private static final List<Permissions> ROOT_GRANTS =
      List.of(
          grant("USERS", "database.connect"),
          grant("METADATA-READERS", "generic.list"),
          grant("DATA-READERS", "granular.select_row"),
          grant("DATA-WRITERS", "tables.modify"),
          grant(
              "DDL-ADMINS",
              "granular.create_directory",
              "granular.write_attributes",
              "granular.create_table",
              "granular.remove_schema",
              "granular.create_queue",
              "granular.alter_schema"),
          grant("ACCESS-ADMINS", "access.grant"),
          grant("DATABASE-ADMINS", "generic.manage"));

  private record Directory() implements SchemeObject {
    @Override
    public Entry.Type entryType() {
      return Entry.Type.DIRECTORY;
    }
  }

  /** {@code laterSetting} marks an object that holds a setting of some later release. */
  private record Node(
      SchemeObject object, Access access, VirtualTimestamp createdAt, boolean laterSetting) {}

  private final Map<SchemePath, Node> nodes = new HashMap<>();
  private final Principals principals = new Principals();
  private final Supplier<String> caller;
  private final InstantSource clock;
  private long lastTransaction;

  public SchemeTree(Supplier<String> caller, InstantSource clock) {
    this.caller = caller;
    this.clock = clock;
    for (String path : List.of("", ".sys", ".metadata")) {
      add(SchemePath.DATABASE.resolve(path), new Directory());
    }
  }

  public Principals principals() {
    return principals;
  }

  /** Rights are enforced only on the database's own users. */
  private boolean callerMay(SchemePath path, Predicate<Permission> suffices) {
    Set<String> subjects = principals.withGroups(caller.get());
    return !principals.users().containsKey(caller.get())
        || subjects.contains(node(path).access.owner())
        || describe(path).getEffectivePermissionsList().stream()
            .filter(entry -> subjects.contains(entry.getSubject()))
            .flatMap(entry -> entry.getPermissionNamesList().stream())
            .map(Permission::named)
            .anyMatch(suffices);
  }

  public boolean callerReadsRows() {
    return callerMay(SchemePath.DATABASE, Permission::readsRows);
  }

  /** Refuses a caller who may neither alter nor drop what is at a path. */
  public void requireRightToChange(SchemePath path) {
    Failure.refuseIf(
        exists(path) && !callerMay(path, Permission::changesObjects),
        UNAUTHORIZED,
        "Access denied for " + caller.get() + " on path " + path);
  }

  /** The caller, if it is one of the database's own users and no administrator. */
  public Optional<String> ordinaryCaller() {
    return Optional.of(caller.get()).filter(principals::isOrdinaryUser);
  }

  /** Of a path that does not exist, YDB asks about the nearest one above it that does. */
  public boolean callerSees(SchemePath path) {
    return exists(path)
        ? callerMay(path, Permission::describes)
        : !path.startsWith(SchemePath.DATABASE) || callerSees(path.parent());
  }

  /** Describes a path to the caller. */
  public Entry show(SchemePath path) {
    Failure.refuseIf(!callerSees(path), UNAUTHORIZED, "Access denied");
    return describe(path);
  }

  public Stream<SchemePath> paths() {
    return nodes.keySet().stream();
  }

  public boolean exists(SchemePath path) {
    return nodes.containsKey(path);
  }

  public <T extends SchemeObject> Optional<T> find(SchemePath path, Class<T> kind) {
    return Optional.ofNullable(nodes.get(path))
        .map(Node::object)
        .filter(kind::isInstance)
        .map(kind::cast);
  }

  public <T extends SchemeObject> T get(SchemePath path, Class<T> kind) {
    SchemeObject held = node(path).object;
    return find(path, kind)
        .orElseThrow(() -> refusal(path, "unexpected path type " + held.entryType()));
  }

  /** Describes a path with its permissions, which a listing leaves out of its children. */
  public Entry describe(SchemePath path) {
    Entry.Builder entry = entry(path).toBuilder().addAllPermissions(node(path).access.grants());
    SchemePath first = node(path).object.inheritsRights() ? SchemePath.DATABASE : path;
    for (int depth = first.parts().size(); depth <= path.parts().size(); depth++) {
      entry.addAllEffectivePermissions(
          node(new SchemePath(path.parts().subList(0, depth))).access.grants());
    }
    return entry.build();
  }

  /** Takes all the actions or none, after removing the path's own grants if asked to. */
  public void modifyPermissions(SchemePath path, boolean clear, List<PermissionsAction> actions) {
    Node node = node(path);
    Access access = clear ? new Access(node.access.owner(), List.of()) : node.access;
    for (PermissionsAction action : actions) {
      access = access.with(action);
    }
    nodes.put(path, new Node(node.object, access, node.createdAt, node.laterSetting));
  }

  /** Puts a new object in the place of one of its kind. The owner and the grants stay. */
  public void replace(SchemePath path, SchemeObject object) {
    get(path, object.getClass());
    Node node = node(path);
    nodes.put(path, new Node(object, node.access, node.createdAt, node.laterSetting));
  }

  public <T extends SchemeObject> Map<SchemePath, T> byPath(Class<T> kind) {
    Map<SchemePath, T> found = new HashMap<>();
    nodes.keySet().forEach(path -> find(path, kind).ifPresent(object -> found.put(path, object)));
    return found;
  }

  public void giveLaterSetting(SchemePath path) {
    Node node = node(path);
    nodes.put(path, new Node(node.object, node.access, node.createdAt, true));
  }

  /** What the description of an object holds beyond every known field. */
  public UnknownFieldSet laterSettings(SchemePath path) {
    return exists(path) && node(path).laterSetting
        ? Fields.newer(LATER_FIELD, 1)
        : UnknownFieldSet.getDefaultInstance();
  }

  public <T extends SchemeObject> Stream<T> all(Class<T> kind) {
    return nodes.keySet().stream().flatMap(path -> find(path, kind).stream());
  }

  public List<Entry> children(SchemePath path) {
    return nodes.keySet().stream()
        .filter(child -> child.parent().equals(path))
        .sorted(Comparator.comparing(SchemePath::name))
        .map(this::entry)
        .toList();
  }

  /** Creates an object and the directories above it. */
  public void create(SchemePath path, SchemeObject object) {
    requireFree(path);
    add(path, object);
  }

  /** Adds an object that its parent lists among its parts, as a table does a changefeed's topic. */
  public void attach(SchemePath path, SchemeObject part) {
    add(path, part);
  }

  /** As the native calls do: keeps an object of the same kind as it is, and succeeds. */
  public void createUnlessPresent(SchemePath path, SchemeObject object) {
    if (find(path, object.getClass()).isEmpty()) {
      create(path, object);
    }
  }

  public void makeDirectory(SchemePath path) {
    createUnlessPresent(path, new Directory());
  }

  public void removeDirectory(SchemePath path) {
    if (path.equals(SYSTEM_VIEWS) || !children(path).isEmpty()) {
      throw refusal(path, "path has children, request doesn't accept it");
    }
    drop(path, Directory.class);
  }

  public void drop(SchemePath path, Class<? extends SchemeObject> kind) {
    SchemeObject object = get(path, kind);
    if (find(path.parent(), SchemeObject.class)
        .filter(above -> above.parts().contains(path.name()))
        .isPresent()) {
      throw refusal(path, "path is not a common path");
    }
    nodes.remove(path);
    object
        .parts()
        .forEach(part -> requireNonNull(nodes.remove(path.resolve(part))).object.dropped());
    object.dropped();
  }

  /** One step of a rename, which may take the place of an object of its own kind. */
  public record Move(SchemePath from, SchemePath to, boolean replace) {}

  /** Makes all the moves in order, or none. Unlike a creation, a move makes no directory. */
  public void move(List<Move> moves, Class<? extends SchemeObject> kind) {
    Map<SchemePath, Node> before = Map.copyOf(nodes);
    List<SchemeObject> replaced = new ArrayList<>();
    try {
      for (Move move : moves) {
        Failure.refuseIf(
            !get(move.from, kind).parts().isEmpty(),
            PRECONDITION_FAILED,
            "Cannot move table with cdc streams");
        get(move.to.parent(), Directory.class);
        if (move.replace && exists(move.to) && !move.to.equals(move.from)) {
          replaced.add(get(move.to, kind));
        } else {
          requireFree(move.to);
        }
        Node node = node(move.from);
        nodes.put(move.to, new Node(node.object, node.access, now(), node.laterSetting));
        nodes.remove(move.from);
      }
    } catch (Failure failure) {
      nodes.clear();
      nodes.putAll(before);
      throw failure;
    }
    replaced.forEach(SchemeObject::dropped);
    moves.forEach(move -> find(move.to, kind).ifPresent(SchemeObject::moved));
  }

  /** Checks one element of a path, which an index's name is too. */
  public static void checkName(String name) {
    Failure.refuseIf(
        name.isEmpty() || name.equals(".") || name.equals("..") || name.length() > MAX_NAME_LENGTH,
        SCHEME_ERROR,
        "path part '" + name + "' is not allowed");
    for (int symbol : name.codePoints().toArray()) {
      Failure.refuseIf(
          symbol <= ' ' || symbol > '~' || symbol == '/',
          SCHEME_ERROR,
          "symbol '%c' is not allowed in the path part '%s'".formatted(symbol, name));
    }
  }

  private void requireFree(SchemePath path) {
    if (exists(path)) {
      throw refusal(path, "path exist, request doesn't accept it");
    }
    if (!path.startsWith(SchemePath.DATABASE) || path.startsWith(SYSTEM_VIEWS)) {
      throw refusal(path, "path is not in a directory of the database that takes objects");
    }
    if (path.parts().size() > MAX_DEPTH) {
      throw refusal(path, "paths depth limit exceeded, limit: " + MAX_DEPTH);
    }
    path.parts().forEach(SchemeTree::checkName);
    SchemePath above = path.parent();
    while (!exists(above)) {
      above = above.parent();
    }
    get(above, Directory.class);
  }

  private void add(SchemePath path, SchemeObject object) {
    if (!path.equals(SchemePath.DATABASE) && !exists(path.parent())) {
      add(path.parent(), new Directory());
    }

    var access =
        path.equals(SchemePath.DATABASE)
            ? new Access(Principals.ROOT, ROOT_GRANTS)
            : new Access(caller.get(), List.of());
    nodes.put(path, new Node(object, access, now(), false));
  }

  /** A move makes a new path, which is as old as the move. */
  private VirtualTimestamp now() {
    return VirtualTimestamp.newBuilder()
        .setPlanStep(clock.millis())
        .setTxId(++lastTransaction)
        .build();
  }

  private Entry entry(SchemePath path) {
    Node node = node(path);
    return Entry.newBuilder()
        .setName(path.name())
        .setTypeValue(node.object.entryNumber())
        .setOwner(node.access.owner())
        .setCreatedAt(node.createdAt)
        .build();
  }

  private Node node(SchemePath path) {
    Node node = nodes.get(path);
    if (node == null) {
      throw refusal(path, "path hasn't been resolved");
    }
    return node;
  }

  private static Failure refusal(SchemePath path, String error) {
    return new Failure(SCHEME_ERROR, "Check failed: path: '" + path + "', error: " + error);
  }

  private static Permissions grant(String subject, String... names) {
    return Permissions.newBuilder()
        .setSubject(subject)
        .addAllPermissionNames(Stream.of(names).map(name -> "ydb." + name).toList())
        .build();
  }
}
