package ptahydb.database.execute;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.term;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import ptahydb.database.connection.Connection;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.database.inspect.Principals;
import ptahydb.engine.access.AccessStatement;
import ptahydb.engine.access.AccessStatement.Name;
import ptahydb.engine.source.yql.LoneStatement;
import ptahydb.engine.source.yql.Paths;
import ptahydb.generated.Permission;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.YqlFault;
import ptahydb.wire.ydb.scheme.Entry;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;

/**
 * A statement on users, groups or permissions, with the checks around it. YDB itself refuses a
 * principal that exists or is missing, in one step with the write. A read-back fails only on what
 * it sees, since a user may be allowed the write and not the read.
 */
record AccessUnit(Scheme scheme, AccessStatement statement) {

  /** Empty for any other query, and for a form that only the server knows. */
  static Optional<AccessUnit> of(Scheme scheme, String yql) {
    try {
      return LoneStatement.in(yql)
          .flatMap(lone -> {
            Cursor in = lone.statement().cursor();
            return AccessStatement.read(in).filter(_ -> in.atEnd());
          })
          .map(statement -> new AccessUnit(scheme, statement));
    } catch (YqlFault _) {
      return Optional.empty();
    }
  }

  /** Refuses, before its batch writes anything, a path that neither is there nor comes. */
  void preflight(ComingPaths coming) {
    for (Name path : paths()) {
      inside(path)
          .filter(free -> !coming.mayHold(free))
          .ifPresent(there -> {
            requireOccupied(path);
            coming.found(there);
          });
    }
  }

  WriteOutcome run(Supplier<WriteOutcome> write) {
    for (Name path : paths()) {
      requireOccupied(path);
      scheme.accessChanged().add(absolute(path));
    }
    WriteOutcome outcome = write.get();
    // YDB changes the paths of one statement in turn, and checks the right for each in its turn.
    if (outcome instanceof WriteOutcome.Refused(Reason why, StatusCode status)
        && status == StatusCode.UNAUTHORIZED
        && paths().size() > 1) {
      return new WriteOutcome.Unknown(
          Reason.of("%s, and may have changed some of its paths", why), Optional.of(status));
    }
    return OperationRunner.confirmed(outcome, this::confirm);
  }

  private List<Name> paths() {
    return statement instanceof AccessStatement.SetPermissions set ? set.paths() : List.of();
  }

  private void requireOccupied(Name path) {
    if (occupant(path) instanceof Known.Absent) {
      throw Refusal.precondition(
          "no permission can change on %s: nothing is there. A directory exists only once it has held an object",
          name(path.text()));
    }
  }

  /** Empty for the database itself, and for what lies outside it. */
  private Optional<SchemePath> inside(Name path) {
    String root = scheme.session().root() + "/";
    return Optional.of(absolute(path))
        .filter(whole -> whole.startsWith(root))
        .map(whole -> SchemePath.of(whole.substring(root.length())));
  }

  private void confirm() {
    switch (statement) {
      case AccessStatement.SetPermissions set -> {
        for (Name path : set.paths()) {
          if (occupant(path) instanceof Known.Present<Entry>(Entry entry)) {
            confirm(set, path, entry);
          }
        }
      }
      case AccessStatement.SetUser user ->
          user.login()
              .or(() -> Optional.of(true).filter(_ -> user.create()))
              .ifPresent(login ->
                  visible(Principals::users, List.of(user.user()))
                      .map(users -> users.get(user.user().text()))
                      .ifPresent(held -> require(held.equals(login), user.user())));
      case AccessStatement.SetGroup group -> confirm(group);
      case AccessStatement.Drop(boolean groups, List<Name> names) -> {
        Optional<Set<String>> left =
            groups
                ? visible(Principals::groups, names)
                : visible(Principals::users, names).map(Map::keySet);
        left.ifPresent(held -> names.forEach(one -> require(!held.contains(one.text()), one)));
      }
    }
  }

  private static void confirm(AccessStatement.SetPermissions set, Name path, Entry entry) {
    for (Name subject : set.subjects()) {
      List<String> held =
          entry.getPermissionsList().stream()
              .filter(granted -> granted.getSubject().equals(subject.text()))
              .flatMap(granted -> granted.getPermissionNamesList().stream())
              .toList();
      for (Permission permission : set.permissions()) {
        if (set.revoked() && held.contains(permission.key())) {
          throw Refusal.precondition(
              "%s still holds %s on %s; a REVOKE leaves an entry that names several permissions",
              name(subject.text()), term(permission.key()), name(path.text()));
        } else if (!set.revoked() && !held.contains(permission.key())) {
          throw Refusal.precondition(
              "%s does not hold %s on %s",
              name(subject.text()), term(permission.key()), name(path.text()));
        }
      }
    }
  }

  /** A cluster may keep its principals outside the database, whose views then show none. */
  private void confirm(AccessStatement.SetGroup group) {
    if (!group.members().isEmpty()) {
      visible(Principals::memberships, group.members())
          .filter(held -> !held.isEmpty())
          .ifPresent(held -> {
            for (Name member : group.members()) {
              var membership = new Principals.Membership(group.group().text(), member.text());
              require(held.contains(membership) == group.add(), member);
            }
          });
    }
  }

  private static void require(boolean asStated, Name principal) {
    if (!asStated) {
      throw Refusal.precondition("%s is not as the statement leaves it", name(principal.text()));
    }
  }

  private <T> Optional<T> visible(BiFunction<Connection, List<String>, T> view, List<Name> only) {
    List<String> names = only.stream().map(Name::text).toList();
    try {
      return Optional.of(view.apply(scheme.connection(), names));
    } catch (Refusal refusal) {
      refusal.rethrowIfUnavailable();
      return Optional.empty();
    }
  }

  /** Absent only where that is proved: a user may grant on what it may not describe. */
  private Known<Entry> occupant(Name path) {
    String root = scheme.session().root();
    try {
      if (absolute(path).equals(root)) {
        return scheme
            .connection()
            .describePath(root)
            .<Known<Entry>>map(Known.Present::new)
            .orElseGet(Scheme::undescribed);
      }
      SchemePath inside = SchemePath.of(Paths.relative(root, absolute(path)));
      inside.validate();
      return Known.of(scheme.directories().occupant(inside));
    } catch (Refusal refusal) {
      refusal.rethrowIfUnavailable();
      return new Known.Unread<>(refusal.reason());
    }
  }

  private String absolute(Name path) {
    return Paths.under(scheme.connection().database() + "/", path.text());
  }
}
