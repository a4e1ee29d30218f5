package ptahydb.engine.statement;

import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Statement;

/** The opening of a statement: {@code VERB KIND [IF [NOT] EXISTS] name}. */
public final class Head {
  /** What the statement does to its object. */
  public enum Verb {
    CREATE,
    CREATE_OR_REPLACE,
    ALTER,
    DROP,
    UPSERT,
    NONE
  }

  private final Names names = new Names();
  private final Verb verb;
  private final ObjectKind kind;
  private final boolean guarded;
  private final String name;
  private final Cursor fromName;
  private final Cursor rest;

  private Head(Cursor in) {
    verb = takeVerb(in);
    kind = verb == Verb.NONE ? ObjectKind.OTHER : ObjectKind.take(in);
    guarded = Names.takeGuard(in);
    fromName = in.fork();
    name = kind == ObjectKind.OTHER ? "" : names.takePath(in);
    rest = in;
  }

  public static Head of(Statement statement) {
    return new Head(statement.cursor());
  }

  private static Verb takeVerb(Cursor in) {
    if (in.accept("CREATE")) {
      return in.accept("OR", "REPLACE") ? Verb.CREATE_OR_REPLACE : Verb.CREATE;
    }
    if (in.accept("ALTER")) {
      return Verb.ALTER;
    }
    if (in.accept("DROP")) {
      return Verb.DROP;
    }
    return in.accept("UPSERT") ? Verb.UPSERT : Verb.NONE;
  }

  public Verb verb() {
    return verb;
  }

  public ObjectKind kind() {
    return kind;
  }

  public boolean is(Verb wanted, ObjectKind of) {
    return verb == wanted && kind == of;
  }

  public boolean creates() {
    return verb == Verb.CREATE || verb == Verb.CREATE_OR_REPLACE;
  }

  /** Whether the statement creates or changes an object of this kind. */
  public boolean defines(ObjectKind of) {
    return kind == of && verb != Verb.DROP;
  }

  /** Whether it says IF EXISTS or IF NOT EXISTS. */
  public boolean guarded() {
    return guarded;
  }

  /** The object's name without its quotes, or empty. */
  public String name() {
    return name;
  }

  public boolean cascades() {
    return rest.sees("CASCADE");
  }

  /** A new cursor that starts at the name, for a reader that minds how it is written. */
  public Cursor fromName() {
    return fromName.fork();
  }

  /** A new cursor over what follows the name. */
  public Cursor rest() {
    return rest.fork();
  }

  /** The settings of every WITH and SET clause. */
  public Options options() {
    return Options.join(rest().parts().stream().map(Options::clause).toList());
  }

  Names names() {
    return names;
  }
}
