package ptahydb.database.connection;

import static ptahydb.kernel.Reason.term;

import com.google.errorprone.annotations.CompileTimeConstant;
import java.util.List;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.YdbIssueMessage.IssueMessage;

/** A call that did not succeed. It may hold server text, so it never leaves this package. */
abstract sealed class CallFailure extends Exception {
  /** YDB answered with a status other than success. */
  static final class Answered extends CallFailure {
    final StatusCode status;
    final transient Issues issues;

    Answered(StatusCode status, List<IssueMessage> issues) {
      this.status = status;
      this.issues = new Issues(issues);
    }
  }

  /** No answer of YDB's arrived. */
  static final class Unanswered extends CallFailure {
    final Silence silence;

    Unanswered(Silence silence) {
      this.silence = silence;
    }
  }

  /** Why there was no answer. */
  enum Silence implements Mention {
    CANCELLED("the call was cancelled"),
    TIMED_OUT("the server did not answer in time"),
    DISCONNECTED("the connection to the server was lost"),
    UNAUTHENTICATED("the server does not accept the credential"),
    EXPIRED("the token has expired and signing in again failed, so the call was not sent"),
    THROTTLED("the server turned the call away for lack of resources"),
    NOT_SERVED("the server does not offer this call"),
    NO_NODE(
        "no node could be reached; if the cluster announces addresses that this machine cannot reach, add go_balancer=disable to the address"),
    MALFORMED("the server's reply was broken or incomplete");

    private final String sentence;

    Silence(@CompileTimeConstant String sentence) {
      this.sentence = sentence;
    }

    @Override
    public String mention() {
      return sentence;
    }
  }

  static void check(StatusCode status, List<IssueMessage> issues) throws Answered {
    if (status != StatusCode.SUCCESS) {
      throw new Answered(status, issues);
    }
  }

  boolean has(StatusCode status) {
    return this instanceof Answered answered && answered.status == status;
  }

  boolean endsSession() {
    return has(StatusCode.BAD_SESSION)
        || has(StatusCode.SESSION_BUSY)
        || has(StatusCode.SESSION_EXPIRED);
  }

  /** Whether the same call may well succeed in a moment. */
  boolean passing() {
    return switch (this) {
      case Answered _ -> has(StatusCode.OVERLOADED) || has(StatusCode.UNAVAILABLE) || endsSession();
      case Unanswered call ->
          call.silence == Silence.DISCONNECTED || call.silence == Silence.THROTTLED;
    };
  }

  boolean overloaded() {
    return has(StatusCode.OVERLOADED)
        || (this instanceof Unanswered call && call.silence == Silence.THROTTLED);
  }

  /** The failure of a step that changes nothing, such as {@code describe the table "t"}. */
  Refusal refusal(Reason step) {
    return switch (this) {
      case Unanswered call -> Refusal.unavailable("cannot %s: %s", step, call.silence);
      case Answered _ when has(StatusCode.UNAUTHORIZED) ->
          Refusal.precondition("this user may not %s (UNAUTHORIZED); grant it the right", step);
      case Answered call ->
          new Refusal(
              passing() ? Refusal.Kind.UNAVAILABLE : Refusal.Kind.PRECONDITION,
              Reason.of("cannot %s: YDB answered %s", step, term(call.status.name())));
    };
  }
}
