package ptahydb.engine.family.replication;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ptahydb.generated.Secret;
import ptahydb.generated.SourceDatabase;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Draft;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.plan.Need;

/** The connection to a source database, and the paths that are named through it. */
public final class Sources {
  private static final Pattern CONNECTION =
      Pattern.compile("(grpcs?://[^/?#@\\s]+:(\\d{1,5}))/?\\?database=([^&#\\s]+)");
  private static final int LAST_PORT = 65_535;

  private static final List<Setting<SourceDatabase, String>> NAMES =
      List.of(SourceDatabase.TOKEN_SECRET_NAME, SourceDatabase.PASSWORD_SECRET_NAME);
  private static final List<Setting<SourceDatabase, String>> PATHS =
      List.of(SourceDatabase.TOKEN_SECRET_PATH, SourceDatabase.PASSWORD_SECRET_PATH);

  static final List<Setting<SourceDatabase, ?>> CREDENTIAL =
      SourceDatabase.SHAPE.settings().stream()
          .filter(s -> !s.equals(SourceDatabase.CONNECTION_STRING))
          .toList();

  /** The scheme with the address, and the database's absolute path. */
  private record Endpoint(String server, String database) {}

  private Sources() {}

  /** A connection string as YDB gives it back, whatever spelling created it. */
  public static String connectionString(String server, String database) {
    return server + "/?database=" + database;
  }

  /**
   * Stricter than YDB, whose releases read the other forms differently. The text is never quoted.
   */
  private static Endpoint endpoint(String connectionString) {
    Matcher parts = CONNECTION.matcher(connectionString.strip());
    if (parts.matches()
        && Integer.parseInt(parts.group(2)) > 0
        && Integer.parseInt(parts.group(2)) <= LAST_PORT) {
      String database = parts.group(3).replaceAll("(?i)%2F", "/");
      if (database.startsWith("/") && isPath(database.substring(1))) {
        return new Endpoint(parts.group(1), database);
      }
    }
    throw Refusal.invalid(
        "invalid %s: it takes grpc://host:port/?database=/path, or the same with grpcs, and no credential",
        SourceDatabase.CONNECTION_STRING);
  }

  static SourceDatabase canonical(SourceDatabase source) {
    Draft<SourceDatabase> draft = SourceDatabase.SHAPE.edit(source);
    source
        .connectionString()
        .map(Sources::endpoint)
        .ifPresent(at ->
            draft.set(
                SourceDatabase.CONNECTION_STRING, connectionString(at.server(), at.database())));
    return draft.build();
  }

  /** YDB resolves a source when it creates its reader, and keeps it under any later connection. */
  static String absolute(SourceDatabase source, String path) {
    return source
        .connectionString()
        .filter(_ -> !path.startsWith("/"))
        .map(text -> endpoint(text).database() + "/" + path)
        .orElse(path);
  }

  static void validate(SourceDatabase source) {
    source.connectionString().ifPresent(Sources::endpoint);
    long secrets =
        Stream.concat(NAMES.stream(), PATHS.stream()).filter(s -> s.isOn(source)).count();
    if (secrets > 1) {
      throw Refusal.invalid(
          "it names more than one secret; a connection takes one token or one password");
    }
    if (source.user().isPresent()
        != (source.passwordSecretName().isPresent() || source.passwordSecretPath().isPresent())) {
      throw Refusal.invalid(
          "%s and one of %s and %s go together",
          SourceDatabase.USER,
          SourceDatabase.PASSWORD_SECRET_NAME,
          SourceDatabase.PASSWORD_SECRET_PATH);
    }
    if (secrets > 0 && source.connectionString().isEmpty()) {
      throw Refusal.invalid("a credential needs a %s", SourceDatabase.CONNECTION_STRING);
    }
    for (var name : NAMES) {
      if (name.in(source).filter(secret -> secret.startsWith("/")).isPresent()) {
        throw Refusal.invalid(
            "invalid %s: YDB reads a name with a leading slash back as a path", name);
      }
    }
    PATHS.forEach(path -> path.in(source).ifPresent(secret -> validateRelative(path, secret)));
  }

  static void validateRelative(Mention setting, String path) {
    if (!isPath(path)) {
      throw Refusal.invalid(
          "invalid %s: it takes a path from the database's root, with no leading slash and no name that is empty or starts with a dot",
          setting);
    }
    Refusal.checking(Reason.of("invalid %s", setting), SchemePath.of(path)::validate);
  }

  /** A path of another database may be absolute. */
  static void validateRemote(Mention setting, String path) {
    validateRelative(setting, path.startsWith("/") ? path.substring(1) : path);
  }

  private static boolean isPath(String path) {
    return Arrays.stream(path.split("/", -1))
        .noneMatch(name -> name.isEmpty() || name.startsWith("."));
  }

  static boolean signsIn(SourceDatabase source) {
    return CREDENTIAL.stream().anyMatch(setting -> setting.isOn(source));
  }

  static List<Need> secrets(SourceDatabase source) {
    return PATHS.stream()
        .flatMap(path -> path.in(source).stream())
        .map(path -> Need.of(Secret.MODEL, path))
        .toList();
  }

  static String yql(SourceDatabase source) {
    return SourceDatabase.SHAPE.upperCaseYql(source, SourceDatabase.SHAPE.settings());
  }

  /** The settings that take one connection to another: the string, and the credential whole. */
  static String changedYql(SourceDatabase held, SourceDatabase declared) {
    List<Setting<SourceDatabase, ?>> differing =
        SourceDatabase.SHAPE.differing(canonical(held), canonical(declared));
    List<Setting<SourceDatabase, ?>> named = new ArrayList<>();
    if (differing.contains(SourceDatabase.CONNECTION_STRING)) {
      named.add(SourceDatabase.CONNECTION_STRING);
    }
    if (!Collections.disjoint(differing, CREDENTIAL)) {
      named.addAll(CREDENTIAL);
    }
    return SourceDatabase.SHAPE.upperCaseYql(declared, named);
  }
}
