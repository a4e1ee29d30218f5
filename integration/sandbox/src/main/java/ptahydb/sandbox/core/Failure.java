package ptahydb.sandbox.core;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.UNSUPPORTED;

import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.YdbIssueMessage.IssueMessage;
import tech.ydb.proto.YdbIssueMessage.IssueMessage.Position;

/** An answer other than SUCCESS: a status and the issue that explains it. */
public final class Failure extends RuntimeException {
  private static final int SEVERITY_ERROR = 1;

  private final StatusCode status;
  private final IssueMessage issue;

  public Failure(StatusCode status, String message) {
    this(status, issue(0, message).build());
  }

  public Failure(IssueCode code, String message) {
    this(code.status(), issue(code.number(), message).build());
  }

  private Failure(StatusCode status, IssueMessage issue) {
    super(issue.getMessage());
    this.status = status;
    this.issue = issue;
  }

  /** Refuses what a real server may well accept, in words that cannot be taken for YDB's. */
  public static Failure unsupported(String what) {
    return new Failure(UNSUPPORTED, "The sandbox does not support " + what);
  }

  public static void refuseIf(boolean refused, StatusCode status, String message) {
    if (refused) {
      throw new Failure(status, message);
    }
  }

  /** Points at a place in the query text, unless a more exact place is already known. */
  public Failure at(Position position) {
    return issue.hasPosition()
        ? this
        : new Failure(status, issue.toBuilder().setPosition(position).build());
  }

  /** Nests the issue under the stage it arose in, as YDB's query processor does. */
  public Failure within(IssueCode stage, String title) {
    return new Failure(status, issue(stage.number(), title).addIssues(issue).build());
  }

  public StatusCode status() {
    return status;
  }

  public IssueMessage issue() {
    return issue;
  }

  private static IssueMessage.Builder issue(int code, String message) {
    return IssueMessage.newBuilder()
        .setIssueCode(code)
        .setMessage(message)
        .setSeverity(SEVERITY_ERROR);
  }
}
