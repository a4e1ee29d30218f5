package ptahydb.kernel.yql;

import static ptahydb.kernel.Reason.number;

import com.google.errorprone.annotations.CompileTimeConstant;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;

/** A refusal of a YQL text that knows the token it is about. */
public final class YqlFault extends RuntimeException {
  /** What is wrong, in the contract's terms. */
  public enum Code {
    SYNTAX,
    UNSUPPORTED,
    INVALID,
    /** The text ends inside something. */
    INCOMPLETE,
    /** A statement changes an object that nothing before it declares. */
    UNDECLARED
  }

  private final Code code;
  private final Token token;
  private final Reason reason;

  public YqlFault(Code code, Token token, Reason reason) {
    super(reason.toString());
    this.code = code;
    this.token = token;
    this.reason = reason;
  }

  /** Places a refusal at a token. */
  public static YqlFault at(Token token, Refusal refusal) {
    Code code = refusal.kind() == Refusal.Kind.UNSUPPORTED ? Code.UNSUPPORTED : Code.INVALID;
    return new YqlFault(code, token, refusal.reason());
  }

  public static YqlFault syntax(
      Token token, @CompileTimeConstant String template, Mention... mentions) {
    return new YqlFault(Code.SYNTAX, token, Reason.of(template, mentions));
  }

  public static YqlFault unsupported(
      Token token, @CompileTimeConstant String template, Mention... mentions) {
    return new YqlFault(Code.UNSUPPORTED, token, Reason.of(template, mentions));
  }

  public static YqlFault invalid(
      Token token, @CompileTimeConstant String template, Mention... mentions) {
    return new YqlFault(Code.INVALID, token, Reason.of(template, mentions));
  }

  public static YqlFault undeclared(
      Token token, @CompileTimeConstant String template, Mention... mentions) {
    return new YqlFault(Code.UNDECLARED, token, Reason.of(template, mentions));
  }

  static YqlFault incomplete(
      Token token, @CompileTimeConstant String template, Mention... mentions) {
    return new YqlFault(Code.INCOMPLETE, token, Reason.of(template, mentions));
  }

  /** For a reply with no field for a position: the reason, led by line and column. */
  public Refusal refusal() {
    YqlText text = token.source();
    return new Refusal(
            code == Code.UNSUPPORTED ? Refusal.Kind.UNSUPPORTED : Refusal.Kind.INVALID, reason)
        .about(
            "line %s, column %s",
            number(text.line(token.start())), number(text.column(token.start())));
  }

  public Code code() {
    return code;
  }

  public Token token() {
    return token;
  }

  public Reason reason() {
    return reason;
  }
}
