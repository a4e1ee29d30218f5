package ptahydb.engine.access;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import ptahydb.generated.Permission;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlFault;

/** A statement on users, groups or permissions, read for a schema file and for execution alike. */
public sealed interface AccessStatement {

  /** A name with its place, for a refusal. */
  record Name(String text, Token token) {}

  /** What follows PASSWORD or HASH: a string, NULL or a parameter. */
  record Password(boolean hashed, Token value) {}

  /** CREATE USER or ALTER USER. */
  record SetUser(boolean create, Name user, Optional<Boolean> login, Optional<Password> password)
      implements AccessStatement {}

  /** CREATE GROUP, which adds its members, or ALTER GROUP. */
  record SetGroup(boolean create, Name group, boolean add, List<Name> members)
      implements AccessStatement {}

  /** DROP USER or DROP GROUP. */
  record Drop(boolean groups, List<Name> names) implements AccessStatement {}

  /** GRANT or REVOKE. YDB applies no TablePathPrefix to the paths. */
  record SetPermissions(
      boolean revoked, List<Permission> permissions, List<Name> paths, List<Name> subjects)
      implements AccessStatement {}

  /** Empty, with nothing taken, for a statement of another kind. */
  static Optional<AccessStatement> read(Cursor in) {
    boolean create = in.sees("CREATE");
    if (in.accept("CREATE", "USER") || in.accept("ALTER", "USER")) {
      return Optional.of(user(create, in));
    }
    if (in.accept("CREATE", "GROUP") || in.accept("ALTER", "GROUP")) {
      return Optional.of(group(create, in));
    }
    boolean groups = in.sees("DROP", "GROUP");
    if (in.accept("DROP", "USER") || in.accept("DROP", "GROUP")) {
      in.accept("IF", "EXISTS");
      return Optional.of(new Drop(groups, names(in)));
    }
    boolean revoked = in.accept("REVOKE");
    return revoked || in.accept("GRANT") ? Optional.of(permissions(revoked, in)) : Optional.empty();
  }

  private static SetUser user(boolean create, Cursor in) {
    Name user = name(in);
    if (!create) {
      in.accept("WITH");
    }
    Optional<Boolean> login = Optional.empty();
    Optional<Password> password = Optional.empty();
    while (!in.atEnd() || !(create || login.isPresent() || password.isPresent())) {
      boolean hashed = in.sees("HASH");
      if (login.isEmpty() && in.peek().isAny("LOGIN", "NOLOGIN")) {
        login = Optional.of(in.take().is("LOGIN"));
      } else if (password.isEmpty()
          && (in.accept("HASH") || in.accept("PASSWORD") || in.accept("ENCRYPTED", "PASSWORD"))) {
        password = Optional.of(new Password(hashed, in.take()));
      } else {
        // The token may be a password that lacks its quotes, so the message leaves it out.
        throw YqlFault.syntax(
            in.peek(), "a user takes one PASSWORD or HASH in quotes, and one LOGIN or NOLOGIN");
      }
    }
    return new SetUser(create, user, login, password);
  }

  private static SetGroup group(boolean create, Cursor in) {
    Name group = name(in);
    if (create) {
      return new SetGroup(true, group, true, in.accept("WITH", "USER") ? names(in) : List.of());
    }
    boolean add = in.accept("ADD", "USER");
    if (!add && !in.accept("DROP", "USER")) {
      throw in.expected("ADD USER or DROP USER");
    }
    return new SetGroup(false, group, add, names(in));
  }

  /** The grant option is no flag on an entry, but a permission of its own. */
  private static SetPermissions permissions(boolean revoked, Cursor in) {
    boolean option = revoked && in.accept("GRANT", "OPTION", "FOR");
    List<Permission> permissions = separated(in, () -> permission(in));
    in.expect("ON");
    List<Name> paths = names(in);
    in.expect(revoked ? "FROM" : "TO");
    List<Name> subjects = names(in);
    if (option || (!revoked && in.accept("WITH", "GRANT", "OPTION"))) {
      permissions.add(Permission.GRANT);
    }
    return new SetPermissions(revoked, permissions, paths, subjects);
  }

  private static Permission permission(Cursor in) {
    Token first = in.peek();
    Optional<Permission> found;
    if (first.kind() == Token.Kind.STRING) {
      found = Permissions.quoted(in.string());
    } else {
      List<String> words = new ArrayList<>();
      while (in.peek().kind() == Token.Kind.WORD && !in.sees("ON")) {
        words.add(in.take().word());
      }
      found = Permissions.declared(String.join(" ", words));
    }
    return found.orElseThrow(() ->
        YqlFault.invalid(
            first,
            "this is no YDB permission; write one such as SELECT ROW, or 'ydb.generic.read' in"
                + " lower case"));
  }

  private static Name name(Cursor in) {
    Token token = in.peek();
    return new Name(in.name(), token);
  }

  private static List<Name> names(Cursor in) {
    return separated(in, () -> name(in));
  }

  private static <T> List<T> separated(Cursor in, Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
      // YQL lets these lists end in a comma.
    } while (in.accept(",") && !in.atEnd() && !in.sees("ON") && !in.sees("WITH", "GRANT"));
    return items;
  }
}
