package ptahydb.database.connection;

import static ptahydb.kernel.Reason.number;
import static ptahydb.kernel.Reason.term;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import ptahydb.database.connection.CallFailure.Answered;
import ptahydb.database.connection.CallFailure.Silence;
import ptahydb.database.connection.CallFailure.Unanswered;
import ptahydb.generated.FeatureFlag;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;

/**
 * The one place that decides what a failed write proves, and says so in the provider's words.
 *
 * @param flagsWereRead whether the address names a monitoring endpoint
 */
record Outcomes(boolean flagsWereRead) {
  private static final int EXECUTION_STAGE = 1060;
  private static final int CONSTRAINT_VIOLATION = 2012;

  /** YDB 25.1 fails in its execution stage, but before it proposes the change. */
  private static final String NO_UNIQUE_INDEX = "Unknown index type: syncGlobalUnique";

  /** YDB 26.2 fails an internal check while it plans the query. */
  private static final String UNPLANNABLE_UPSERT = "!hasUniqIndex || !usedIndexes.empty()";

  /** YDB 25.1 aborts a transaction that is too large for one shard, and would again. */
  private static final int PROGRAM_TOO_LARGE = 200509;

  /** The status differs by the path a request takes through the server; the words do not. */
  private static final String QUOTA = "exceeded a limit on the number of schema operations";

  private static final Pattern BUSY_PATH =
      Pattern.compile("has been locked by tx|path is under operation");

  /** YDB checks the rights for a scheme change before it proposes the change. */
  private static final String DENIED = "Access denied";

  private static final String BAD_PATH_SYMBOL = "is not allowed in the path part";
  private static final Pattern DEPENDENT =
      Pattern.compile("please remove them at the beginning: (/\\S+)");

  /** The provider writes this check into the copy of a table that it rebuilds. */
  private static final Pattern REBUILD_CHECK =
      Pattern.compile(
          "rebuilding table (\\S+): column (\\S+) holds (NULL|a value that does not convert)");

  interface Write {
    void send() throws CallFailure;
  }

  WriteOutcome of(WriteKind kind, Write write) {
    if (Transport.cancelled()) {
      throw Refusal.unavailable("the call was cancelled before its write was sent");
    }
    try {
      write.send();
      return new WriteOutcome.Applied();
    } catch (CallFailure failure) {
      return switch (failure) {
        case Unanswered call when call.silence == Silence.EXPIRED ->
            throw Refusal.precondition("%s", call.silence);
        case Unanswered call when kind == WriteKind.UNCOMMITTED ->
            new WriteOutcome.Refused(
                Reason.of("the statement's transaction was given up uncommitted: %s", call.silence),
                StatusCode.CANCELLED);
        case Unanswered call ->
            new WriteOutcome.Unknown(
                Reason.of(
                    "YDB may still apply the statement, which it never answered: %s", call.silence),
                Optional.empty());
        case Answered answer when provesNothingApplied(kind, answer) ->
            new WriteOutcome.Refused(explain(refused(answer), answer), answer.status);
        case Answered answer ->
            new WriteOutcome.Unknown(
                explain(
                    Reason.of("YDB answered without showing whether it applied the statement"),
                    answer),
                Optional.of(answer.status));
      };
    }
  }

  /** Whether YDB refused a scheme request before acting on it, and will take it later. */
  static boolean turnedAway(CallFailure failure) {
    return failure instanceof Answered answer && (answer.issues.say(QUOTA) || pathIsBusy(answer));
  }

  static boolean pathIsBusy(CallFailure failure) {
    return failure instanceof Answered answer
        && answer.has(StatusCode.OVERLOADED)
        && answer.issues.find(BUSY_PATH).isPresent();
  }

  /** Whether a transaction lost to another, so that a new attempt may succeed. */
  static boolean isConflict(CallFailure failure) {
    return failure instanceof Answered answer
        && answer.has(StatusCode.ABORTED)
        && !answer.issues.hasCode(PROGRAM_TOO_LARGE);
  }

  /** A key that one statement inserts twice has the same code, but the table does not hold it. */
  static boolean metAKey(CallFailure failure) {
    return failure instanceof Answered answer
        && answer.has(StatusCode.PRECONDITION_FAILED)
        && answer.issues.hasCode(CONSTRAINT_VIOLATION)
        && !answer.issues.say("Duplicated keys found");
  }

  private static boolean provesNothingApplied(WriteKind kind, Answered answer) {
    if (kind == WriteKind.STEPWISE) {
      return false;
    }
    if (kind == WriteKind.UNCOMMITTED || (kind == WriteKind.SCHEME_CHANGE && turnedAway(answer))) {
      return true;
    }
    return switch (answer.status) {
      case BAD_REQUEST,
          SCHEME_ERROR,
          PRECONDITION_FAILED,
          ALREADY_EXISTS,
          NOT_FOUND,
          UNSUPPORTED,
          ABORTED ->
          true;
      case GENERIC_ERROR ->
          kind == WriteKind.DATA || whileCompiling(answer) || answer.issues.say(NO_UNIQUE_INDEX);
      case INTERNAL_ERROR -> kind == WriteKind.DATA && answer.issues.say(UNPLANNABLE_UPSERT);
      case UNAUTHORIZED -> kind == WriteKind.SCHEME_CHANGE && answer.issues.say(DENIED);
      default -> false;
    };
  }

  private static boolean whileCompiling(Answered answer) {
    return answer.has(StatusCode.GENERIC_ERROR)
        && answer.issues.position().isPresent()
        && !answer.issues.hasCode(EXECUTION_STAGE);
  }

  private static Reason refused(Answered answer) {
    if (answer.has(StatusCode.ABORTED)) {
      return Reason.of("YDB aborted the statement's transaction");
    }
    return whileCompiling(answer)
        ? Reason.of("YDB refused the statement while compiling it")
        : Reason.of("YDB refused the statement");
  }

  private Reason explain(Reason verdict, Answered answer) {
    Reason said = cause(answer).map(cause -> Reason.of("%s: %s", verdict, cause)).orElse(verdict);
    Reason whole = Reason.of("%s (%s)", said, facts(answer));
    return Arrays.stream(FeatureFlag.values())
        .filter(flag -> flag.refusals().stream().anyMatch(answer.issues::say))
        .findFirst()
        .map(flag -> flagIsOff(flag, whole))
        .orElse(whole);
  }

  private static Mention facts(Answered answer) {
    List<Mention> facts = new ArrayList<>(List.of(term(answer.status.name())));
    answer.issues.code().ifPresent(code -> facts.add(Reason.of("issue %s", number(code))));
    answer
        .issues
        .position()
        .map(at -> Reason.of("line %s, column %s", number(at.getRow()), number(at.getColumn())))
        .ifPresent(facts::add);
    return Reason.list(facts);
  }

  private static Optional<Reason> cause(Answered answer) {
    Issues issues = answer.issues;
    if (issues.say(QUOTA)) {
      return Optional.of(
          Reason.of("the database's quota of schema operations is used up; run again later"));
    }
    if (pathIsBusy(answer)) {
      return Optional.of(
          Reason.of("another schema operation holds the path; run again when it ends"));
    }
    if (issues.hasCode(PROGRAM_TOO_LARGE)) {
      return Optional.of(
          Reason.of("its writes are too large for one transaction; write fewer rows at a time"));
    }
    if (issues.say(NO_UNIQUE_INDEX)) {
      return Optional.of(Reason.of("the cluster's YDB release has no unique secondary index"));
    }
    if (issues.say(UNPLANNABLE_UPSERT)) {
      return Optional.of(
          Reason.of(
              "it cannot plan this UPSERT into a table with a unique index; name every column, or use UPDATE or INSERT"));
    }
    if (answer.has(StatusCode.UNAUTHORIZED)) {
      return Optional.of(Reason.of("this user lacks a right that it needs"));
    }
    if (issues.say(BAD_PATH_SYMBOL)) {
      return Optional.of(Reason.of("a name holds a symbol that YDB does not allow in a path"));
    }
    return issues
        .find(DEPENDENT)
        .map(found ->
            Reason.of("%s depends on what it drops; drop that first", Reason.name(found.group(1))))
        .or(() -> issues.find(REBUILD_CHECK).map(Outcomes::failedRebuild))
        .or(() -> AccessIssues.cause(issues))
        .or(() -> byCode(issues));
  }

  private static Reason failedRebuild(MatchResult check) {
    Mention table = Reason.name(check.group(1));
    Mention column = Reason.name(check.group(2));
    return check.group(3).equals("NULL")
        ? Reason.of(
            "rebuilding table %s: column %s holds NULL and is declared NOT NULL", table, column)
        : Reason.of(
            "rebuilding table %s: column %s holds a value that does not convert to its new type",
            table, column);
  }

  private static Optional<Reason> byCode(Issues issues) {
    return issues
        .code()
        .map(code ->
            switch (code) {
              case 2003 ->
                  Reason.of("it names an object that is missing or not visible to this user");
              case CONSTRAINT_VIOLATION ->
                  Reason.of("it violates a constraint, such as a key the table already holds");
              case 2031 ->
                  Reason.of("it gives a column a value that the column's type does not take");
              case 2032 ->
                  Reason.of("it leaves out a column that needs a value and has no default");
              default -> null;
            });
  }

  private Reason flagIsOff(FeatureFlag flag, Reason answer) {
    Reason off =
        Reason.of(
            "capability %s is off on this cluster, whose feature flag %s is off: %s. Turn the flag on",
            flag.capability(), term(flag.key()), answer);
    return flagsWereRead
        ? off
        : Reason.of(
            "%s, or add monitoring=http://host:8765 to the address, so that the flags are read before planning",
            off);
  }
}
