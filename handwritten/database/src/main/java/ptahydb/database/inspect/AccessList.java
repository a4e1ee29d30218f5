package ptahydb.database.inspect;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ptahydb.engine.access.GrantTarget;
import ptahydb.engine.access.Permissions;
import ptahydb.generated.Permission;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.wire.ydb.scheme.Entry;

/** The owner of an object, and what is granted on the object itself. */
public record AccessList(GrantTarget target, String owner, List<Held> entries) {
  private static final GrantTarget DEFAULT_POOL =
      new GrantTarget(GrantTarget.POOL, SchemePath.of("default"));
  private static final List<String> GIVEN_ON_THE_DEFAULT_POOL =
      List.of(Permission.SELECT_ROW.key(), Permission.DESCRIBE_SCHEMA.key());
  private static final String SECRET = "secret";

  /**
   * One permission of one subject.
   *
   * @param implicit whether YDB gave it with the object, so that no schema need declare it
   */
  public record Held(String subject, String permission, boolean implicit) {}

  /** The database, whatever was selected, and each directory and object that a read describes. */
  static List<GrantTarget> targets(List<Finding> findings) {
    return Stream.concat(
            Stream.of(GrantTarget.DATABASE), findings.stream().flatMap(one -> target(one).stream()))
        .distinct()
        .toList();
  }

  private static Optional<GrantTarget> target(Finding finding) {
    return switch (finding) {
      case Finding.Listed listed -> Optional.of(GrantTarget.directory(listed.directory()));
      case Finding.Table table -> Optional.of(new GrantTarget(GrantTarget.TABLE, table.path()));
      case Finding.HeldView held ->
          Optional.of(new GrantTarget(GrantTarget.TABLE, held.view().path()));
      case Finding.Standalone(ModelValue<?> value) ->
          GrantTarget.of(value.rules().model(), value.subject().path());
      default -> Optional.empty();
    };
  }

  /** The directory that holds the object is asked for only if it matters. */
  static AccessList of(GrantTarget target, Entry entry, Supplier<Entry> directory) {
    Set<String> describers = target.kind().equals(SECRET) ? describers(directory.get()) : Set.of();
    Map<List<String>, Held> held = new LinkedHashMap<>();
    for (var granted : entry.getPermissionsList()) {
      String subject = granted.getSubject();
      boolean ofThePool =
          target.equals(DEFAULT_POOL)
              && granted.getPermissionNamesList().containsAll(GIVEN_ON_THE_DEFAULT_POOL);
      for (String name : granted.getPermissionNamesList()) {
        boolean inherited =
            name.equals(Permission.DESCRIBE_SCHEMA.key()) && describers.contains(subject);
        // A permission that a GRANT made too is one that a REVOKE can take.
        held.merge(
            List.of(subject, name),
            new Held(subject, name, ofThePool || inherited),
            (one, other) -> one.implicit() ? other : one);
      }
    }
    return new AccessList(target, entry.getOwner(), List.copyOf(held.values()));
  }

  /** A new secret inherits nothing, and gets a copy of each right to describe instead. */
  private static Set<String> describers(Entry directory) {
    return directory.getEffectivePermissionsList().stream()
        .filter(granted ->
            granted.getPermissionNamesList().stream()
                .anyMatch(
                    name -> Permissions.quoted(name).filter(Permission::describes).isPresent()))
        .map(granted -> granted.getSubject())
        .collect(Collectors.toSet());
  }
}
