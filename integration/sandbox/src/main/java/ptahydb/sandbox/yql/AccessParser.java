package ptahydb.sandbox.yql;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ptahydb.sandbox.scheme.Permission;
import ptahydb.sandbox.scheme.Principals.Secret;
import ptahydb.sandbox.value.Bytes;
import ptahydb.sandbox.yql.Token.Sort;

/** Reads one statement on users, groups or permissions. */
record AccessParser(Tokens in) {

  /** Empty, with nothing taken, where another kind of statement comes next. */
  Optional<Statement> statement() {
    return in.acceptAny(
            "CREATE USER",
            "ALTER USER",
            "DROP USER",
            "CREATE GROUP",
            "ALTER GROUP",
            "DROP GROUP",
            "GRANT",
            "REVOKE")
        .<AccessStatement>map(head ->
            switch (head) {
              case "CREATE USER", "ALTER USER" -> user(head.startsWith("CREATE"));
              case "CREATE GROUP" ->
                  new AccessStatement.CreateGroup(
                      in.name(), in.after("WITH USER", this::names).orElse(List.of()));
              case "ALTER GROUP" -> members();
              case "GRANT", "REVOKE" -> permissions(head.equals("GRANT"));
              default ->
                  new AccessStatement.DropPrincipals(
                      head.endsWith("GROUP"), in.accept("IF EXISTS"), names());
            })
        .map(Statement.ChangeAccess::new);
  }

  private AccessStatement user(boolean create) {
    String name = in.name();
    Optional<Boolean> login = Optional.empty();
    Optional<Secret> secret = Optional.empty();
    if (!create) {
      in.accept("WITH");
    }
    while (true) {
      if (login.isEmpty() && (in.at("LOGIN") || in.at("NOLOGIN"))) {
        login = Optional.of(in.next().is("LOGIN"));
      } else if (secret.isEmpty() && in.acceptAny("ENCRYPTED PASSWORD", "PASSWORD").isPresent()) {
        secret = Optional.of(new Secret(in.accept("NULL") ? "" : text(), false));
      } else if (secret.isEmpty() && in.accept("HASH")) {
        secret = Optional.of(new Secret(text(), true));
      } else if (create || login.isPresent() || secret.isPresent()) {
        return new AccessStatement.SetUser(create, name, login, secret);
      } else {
        throw in.unexpected("PASSWORD, HASH, LOGIN or NOLOGIN");
      }
    }
  }

  private AccessStatement members() {
    String group = in.name();
    boolean add = in.accept("ADD");
    return new AccessStatement.SetMembers(
        group, add, in.then(add ? "USER" : "DROP USER", this::names));
  }

  private AccessStatement permissions(boolean grant) {
    boolean option = !grant && in.accept("GRANT OPTION FOR");
    List<Permission> permissions =
        new ArrayList<>(
            in.acceptAny("ALL PRIVILEGES", "ALL").isPresent()
                ? List.of(Permission.FULL)
                : in.separated(this::permission));
    List<String> paths = in.then("ON", this::names);
    List<String> subjects = in.then(grant ? "TO" : "FROM", this::names);
    if (option || (grant && in.accept("WITH GRANT OPTION"))) {
      permissions.add(Permission.GRANT);
    }
    return new AccessStatement.SetPermissions(grant, permissions, paths, subjects);
  }

  private Permission permission() {
    for (Permission permission : Permission.values()) {
      if (in.accept(permission.keywords())) {
        return permission;
      }
    }
    return Permission.named(text());
  }

  private List<String> names() {
    return in.separated(in::name);
  }

  private String text() {
    return Bytes.toText(in.next(Sort.STRING, "a string").text());
  }
}
