package ptahydb.engine.source.yql;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.regex.Pattern;
import ptahydb.engine.Families;
import ptahydb.engine.access.AccessStatement;
import ptahydb.engine.access.AccessStatement.Name;
import ptahydb.engine.access.Grant;
import ptahydb.engine.access.GrantTarget;
import ptahydb.engine.access.Principal;
import ptahydb.engine.script.Inputs;
import ptahydb.engine.source.yql.YqlSchema.Origin;
import ptahydb.generated.Permission;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlFault;

/** Folds the statements on users, groups and permissions of one load into what they leave. */
public final class AccessReader {
  /** YDB's default limit on the paths of a database. */
  private static final int MAX_PATHS = 200_000;

  /** One GRANT multiplies its permissions, paths and subjects. */
  private static final int MAX_ENTRIES = 1_000_000;

  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  /** Ptah would quote such a pool's name as it quotes a table's, and so name another pool. */
  private static final Pattern RENAMED_BY_PTAH = Pattern.compile("[.\"'`\\[\\]]");

  /**
   * A user or a group.
   *
   * @param password as written: a value, a hash or a reference to an input; empty for none
   */
  public record Role(
      Principal principal,
      boolean login,
      String password,
      SequencedSet<String> groups,
      Origin origin) {
    @Override
    public String toString() {
      return principal.mention();
    }
  }

  public record SourcedGrant(Grant grant, Origin origin) {}

  private record Entry(String subject, GrantTarget target, Permission permission) {}

  private record Fate(boolean revoked, Origin origin) {}

  private final String database;
  private final Map<String, Role> roles = new LinkedHashMap<>();
  private final Map<String, GrantTarget> targets = new HashMap<>();
  private final Map<Entry, Fate> entries = new LinkedHashMap<>();
  private int entriesRead;

  AccessReader(String database) {
    this.database = database;
  }

  public List<Role> roles() {
    return List.copyOf(roles.values());
  }

  /** One for each subject and target, with the permissions whose last statement was of its kind. */
  public List<SourcedGrant> grants() {
    Map<List<Object>, SourcedGrant> grants = new LinkedHashMap<>();
    entries.forEach((entry, fate) ->
        grants
            .computeIfAbsent(
                List.of(entry.subject, entry.target, fate.revoked),
                _ ->
                    new SourcedGrant(
                        new Grant(fate.revoked, new ArrayList<>(), entry.target, entry.subject),
                        fate.origin))
            .grant()
            .permissions()
            .add(entry.permission));
    return List.copyOf(grants.values());
  }

  /** Takes note of an object that a later grant may name, and of the directories above it. */
  void declared(String noun, SchemePath path) {
    Optional<GrantTarget> target =
        noun.equals(Subject.TABLE) || noun.equals(Subject.VIEW)
            ? Optional.of(new GrantTarget(GrantTarget.TABLE, path))
            : Families.objects().stream()
                .filter(rules -> rules.model().noun().equals(noun))
                .findAny()
                .flatMap(rules -> GrantTarget.of(rules.model(), path));
    target.ifPresent(one -> targets.put(one.relative(), one));
    for (SchemePath directory : path.ancestors()) {
      targets.putIfAbsent(directory.toString(), GrantTarget.directory(directory.toString()));
    }
    if (targets.size() > MAX_PATHS) {
      throw Refusal.unsupported(
          "a load declares at most %s objects and directories", number(MAX_PATHS));
    }
  }

  /** Whether the statement was one of this reader's. */
  boolean read(Cursor in, Origin origin) {
    // A schema says what exists; the caller refuses a drop as it does any other.
    Optional<AccessStatement> statement =
        in.sees("DROP") ? Optional.empty() : AccessStatement.read(in);
    switch (statement.orElse(null)) {
      case AccessStatement.SetUser user -> user(user, origin);
      case AccessStatement.SetGroup group -> group(group, origin);
      case AccessStatement.SetPermissions permissions -> permissions(permissions, origin);
      case AccessStatement.Drop _ -> throw new IllegalStateException("a drop is not read");
      case null -> {}
    }
    return statement.isPresent();
  }

  private void user(AccessStatement.SetUser statement, Origin origin) {
    Role user =
        statement.create() ? create(statement.user(), false, origin) : existing(statement.user());
    if (user.principal().group()) {
      throw YqlFault.invalid(statement.user().token(), "%s is no user", user.principal());
    }
    roles.put(
        user.principal().name(),
        new Role(
            user.principal(),
            statement.login().orElse(user.login()),
            statement.password().map(AccessReader::password).orElse(user.password()),
            user.groups(),
            user.origin()));
  }

  /** The host gets one text for all three forms, so none may look like another. */
  private static String password(AccessStatement.Password password) {
    Token token = password.value();
    if (token.is("NULL") && !password.hashed()) {
      return "";
    }
    if (token.kind() == Token.Kind.PARAMETER && Inputs.isName(token.text().substring(1))) {
      return token.text();
    }
    Optional<String> text = token.value().filter(_ -> token.kind() == Token.Kind.STRING);
    if (text.isEmpty()
        || CONTROL.matcher(text.get()).find()
        || text.get().startsWith("$" + Inputs.PREFIX)) {
      throw YqlFault.invalid(
          token, "write a password as one line in quotes, or as $PTAH_SECRET_NAME without them");
    }
    if (Inputs.isHash(text.get()) != password.hashed()) {
      throw YqlFault.invalid(
          token, "write HASH before a JSON object of hash, salt and type, and PASSWORD otherwise");
    }
    return text.get();
  }

  private void group(AccessStatement.SetGroup statement, Origin origin) {
    Name group = statement.group();
    // A group that no statement creates is the cluster's, or another schema's.
    Role declared = statement.create() ? create(group, true, origin) : roles.get(group.text());
    if (group.text().isBlank() || (declared != null && !declared.principal().group())) {
      throw YqlFault.invalid(group.token(), "%s is no group", name(group.text()));
    }
    for (Name member : statement.members()) {
      SequencedSet<String> groups = existing(member).groups();
      if (member.text().equals(group.text())) {
        throw YqlFault.invalid(member.token(), "a group cannot be its own member");
      } else if (statement.add()) {
        groups.add(group.text());
      } else if (!groups.remove(group.text()) && declared == null) {
        throw YqlFault.unsupported(
            member.token(),
            "Ptah takes no member out of %s, a group that the schema does not declare; do that in"
                + " a migration",
            name(group.text()));
      }
    }
  }

  private Role create(Name name, boolean group, Origin origin) {
    var role =
        new Role(new Principal(name.text(), group), !group, "", new LinkedHashSet<>(), origin);
    try {
      role.principal().validate();
    } catch (Refusal refusal) {
      throw YqlFault.at(name.token(), refusal);
    }
    Role earlier = roles.putIfAbsent(name.text(), role);
    if (earlier != null) {
      throw YqlFault.invalid(name.token(), "%s is already declared", earlier.principal());
    }
    return role;
  }

  private Role existing(Name name) {
    return Optional.ofNullable(roles.get(name.text())).orElseThrow(() -> undeclared(name));
  }

  private void permissions(AccessStatement.SetPermissions statement, Origin origin) {
    for (Name path : statement.paths()) {
      GrantTarget target = target(path);
      for (Name subject : statement.subjects()) {
        if (subject.text().isEmpty() || !subject.text().equals(subject.text().strip())) {
          throw YqlFault.invalid(
              subject.token(), "a subject needs a name without spaces around it");
        }
        for (Permission permission : statement.permissions()) {
          if (++entriesRead > MAX_ENTRIES) {
            throw Refusal.unsupported(
                "a load grants and revokes at most %s permissions, counted for each path and subject",
                number(MAX_ENTRIES));
          }
          entries.put(
              new Entry(subject.text(), target, permission), new Fate(statement.revoked(), origin));
        }
      }
    }
  }

  private GrantTarget target(Name path) {
    String written = path.text().replaceFirst("(?<=.)/+$", "");
    if (!written.isEmpty() && written.equals(database)) {
      return GrantTarget.DATABASE;
    }
    GrantTarget target;
    try {
      target = targets.get(Paths.relative(database, written));
    } catch (Refusal refusal) {
      throw YqlFault.at(path.token(), refusal);
    }
    if (target == null) {
      throw undeclared(path);
    }
    if (target.kind().equals(GrantTarget.POOL)
        && RENAMED_BY_PTAH.matcher(target.path().name()).find()) {
      throw YqlFault.unsupported(
          path.token(), "Ptah cannot take a grant on %s from YQL; declare it in YAML", target);
    }
    return target;
  }

  private static YqlFault undeclared(Name name) {
    return YqlFault.undeclared(
        name.token(), "no statement before this one creates %s", name(name.text()));
  }
}
