package ptahydb.kernel;

import com.google.errorprone.annotations.CompileTimeConstant;
import java.util.function.Supplier;

/** Stops a call on purpose, with a reason the operator may read. */
public final class Refusal extends RuntimeException {
  /** Whose doing the refusal is, which decides the status or the diagnostic code. */
  public enum Kind {
    /** The input is wrong on any target. */
    INVALID,
    /** The input is sound, but this target or this provider cannot do it. */
    UNSUPPORTED,
    /** The state of the database or the session forbids it. */
    PRECONDITION,
    /** A precondition: an object that the request needs does not exist. */
    ABSENT,
    /** A precondition: what stands at a name is not provably Ptah's to use or to remove. */
    FOREIGN,
    /** The server could not be reached or did not answer. */
    UNAVAILABLE
  }

  private final Kind kind;
  private final Reason reason;
  private final Span span;

  public Refusal(Kind kind, Reason reason) {
    this(kind, reason, Span.NOWHERE);
  }

  private Refusal(Kind kind, Reason reason, Span span) {
    super(reason.toString());
    this.kind = kind;
    this.reason = reason;
    this.span = span;
  }

  public static Refusal invalid(@CompileTimeConstant String template, Mention... mentions) {
    return new Refusal(Kind.INVALID, Reason.of(template, mentions));
  }

  public static Refusal unsupported(@CompileTimeConstant String template, Mention... mentions) {
    return new Refusal(Kind.UNSUPPORTED, Reason.of(template, mentions));
  }

  public static Refusal precondition(@CompileTimeConstant String template, Mention... mentions) {
    return new Refusal(Kind.PRECONDITION, Reason.of(template, mentions));
  }

  public static Refusal absent(@CompileTimeConstant String template, Mention... mentions) {
    return new Refusal(Kind.ABSENT, Reason.of(template, mentions));
  }

  public static Refusal foreign(@CompileTimeConstant String template, Mention... mentions) {
    return new Refusal(Kind.FOREIGN, Reason.of(template, mentions));
  }

  public static Refusal unavailable(@CompileTimeConstant String template, Mention... mentions) {
    return new Refusal(Kind.UNAVAILABLE, Reason.of(template, mentions));
  }

  /** The same refusal, led by what it is about: {@code table "t": ...}. */
  public Refusal about(@CompileTimeConstant String subject, Mention... mentions) {
    return new Refusal(kind, Reason.of("%s: %s", Reason.of(subject, mentions), reason), span);
  }

  /** The same refusal at a place in a source, unless it knows a nearer one. */
  public Refusal at(Span place) {
    return span.isKnown() ? this : new Refusal(kind, reason, place);
  }

  /** Runs work that reads or checks a subject, and leads its refusal with that subject. */
  public static <T> T concerning(Mention subject, Supplier<T> work) {
    try {
      return work.get();
    } catch (Refusal refusal) {
      throw refusal.about("%s", subject);
    }
  }

  /** As {@link #concerning}, for a check that returns nothing. */
  public static void checking(Mention subject, Runnable check) {
    try {
      check.run();
    } catch (Refusal refusal) {
      throw refusal.about("%s", subject);
    }
  }

  /** For a read that may go without what the server denies it, and not without an answer. */
  public void rethrowIfUnavailable() {
    if (kind == Kind.UNAVAILABLE) {
      throw this;
    }
  }

  public Span span() {
    return span;
  }

  public Kind kind() {
    return kind;
  }

  public Reason reason() {
    return reason;
  }
}
