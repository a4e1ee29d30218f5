package ptahydb.engine.source.yql;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;

import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlFault;

/** Resolves the paths of one document against its TablePathPrefix and the database. */
public final class Paths {
  /** A prefix is copied into every name, so a short text could otherwise fill the memory. */
  private static final int MAX_LENGTH = 1024;

  private final String database;
  private String prefix = "";
  private boolean settled;

  /** The database is empty for a command that has no address. */
  Paths(String database) {
    this.database = database;
  }

  /** Reads what follows {@code PRAGMA TablePathPrefix}. */
  void readPrefix(Cursor in) {
    Token start = in.peek();
    String stated = bounded(prefix(in));
    // The database's own path changes no name.
    String next = !database.isEmpty() && stated.equals(database + "/") ? "" : stated;
    // The prefix belongs to a whole query, so what another does to earlier names is not plain.
    if (settled && !next.equals(prefix)) {
      throw YqlFault.unsupported(
          start, "write one PRAGMA TablePathPrefix, before the file's first declaration");
    }
    prefix = next;
    settled = true;
  }

  static String bounded(String path) {
    if (path.length() > MAX_LENGTH) {
      throw Refusal.invalid("a path takes at most %s characters", number(MAX_LENGTH));
    }
    return path;
  }

  /** The directory that follows {@code PRAGMA TablePathPrefix}, ready to stand before a path. */
  public static String prefix(Cursor in) {
    boolean assigned = in.accept("=");
    if (!assigned) {
      in.expect("(");
    }
    String directory = in.string();
    if (!assigned) {
      in.expect(")");
    }
    in.expectEnd();
    return directory.isEmpty() || directory.endsWith("/") ? directory : directory + "/";
  }

  String prefix() {
    return prefix;
  }

  YqlForm.Opening opening(boolean replaces) {
    return new YqlForm.Opening(replaces, database, prefix);
  }

  /** Reads the name of an object of the whole database, which no prefix leads. */
  SchemePath readName(Cursor in) {
    return new SchemePath("", in.name());
  }

  public static String under(String prefix, String path) {
    return path.startsWith("/") ? path : prefix + path;
  }

  SchemePath read(Cursor in) {
    Token token = in.peek();
    String written = in.name();
    if (in.sees(".")) {
      throw YqlFault.unsupported(
          in.peek(), "a dot after a name selects a cluster; write a directory as `dir/name`");
    }
    settled = true;
    try {
      String relative = relative(database, bounded(under(prefix, written)));
      SchemePath path = SchemePath.of(relative);
      path.validate();
      return path;
    } catch (Refusal refusal) {
      throw YqlFault.at(token, refusal);
    }
  }

  /** A path as written, from the database on. */
  public static String relative(String database, String path) {
    if (!path.startsWith("/")) {
      return path;
    }
    if (database.isEmpty()) {
      throw Refusal.invalid(
          "%s is absolute and the command names no database; write it relative to the database",
          name(path));
    }
    if (!path.startsWith(database + "/")) {
      throw Refusal.invalid("%s is outside the database %s", name(path), name(database));
    }
    return path.substring(database.length() + 1);
  }
}
