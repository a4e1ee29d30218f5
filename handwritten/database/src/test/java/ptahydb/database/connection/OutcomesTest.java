package ptahydb.database.connection;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import ptahydb.generated.FeatureFlag;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.YdbIssueMessage.IssueMessage;

class OutcomesTest {
  @ParameterizedTest
  @CsvSource({
    "SCHEME_CHANGE, BAD_REQUEST ABORTED SCHEME_ERROR PRECONDITION_FAILED ALREADY_EXISTS NOT_FOUND UNSUPPORTED",
    "DATA, BAD_REQUEST ABORTED SCHEME_ERROR GENERIC_ERROR PRECONDITION_FAILED ALREADY_EXISTS NOT_FOUND UNSUPPORTED",
    "STEPWISE, ''"
  })
  void onlyTheseStatusesProveThatNothingWasApplied(WriteKind kind, String proving) {
    var refusing =
        Arrays.stream(StatusCode.values())
            .filter(status -> outcome(true, kind, status) instanceof WriteOutcome.Refused)
            .map(StatusCode::name)
            .toList();

    assertThat(String.join(" ", refusing)).isEqualTo(proving);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SCHEME_CHANGE | GENERIC_ERROR       | 0    | 0    | 1 | canary | Refused: YDB refused the statement while compiling it (GENERIC_ERROR, line 1, column 27)
          SCHEME_CHANGE | GENERIC_ERROR       | 1060 | 0    | 1 | canary | Unknown: YDB answered without showing whether it applied the statement (GENERIC_ERROR, issue 1060, line 1, column 27)
          SCHEME_CHANGE | GENERIC_ERROR       | 1060 | 0    | 2 | canary Unknown index type: syncGlobalUnique | Refused: YDB refused the statement: the cluster's YDB release has no unique secondary index (GENERIC_ERROR, issue 1060, line 2, column 27)
          SCHEME_CHANGE | SCHEME_ERROR        | 1030 | 2003 | 3 | canary | Refused: YDB refused the statement: it names an object that is missing or not visible to this user (SCHEME_ERROR, issue 2003, line 3, column 27)
          SCHEME_CHANGE | SCHEME_ERROR        | 1060 | 2019 | 0 | canary: symbol ' ' is not allowed in the path part | Refused: YDB refused the statement: a name holds a symbol that YDB does not allow in a path (SCHEME_ERROR, issue 2019)
          DATA          | PRECONDITION_FAILED | 0    | 2012 | 0 | canary | Refused: YDB refused the statement: it violates a constraint, such as a key the table already holds (PRECONDITION_FAILED, issue 2012)
          DATA          | ABORTED             | 0    | 2001 | 0 | canary | Refused: YDB aborted the statement's transaction (ABORTED, issue 2001)
          SCHEME_CHANGE | OVERLOADED          | 0    | 2010 | 0 | canary path is under operation | Refused: YDB refused the statement: another schema operation holds the path; run again when it ends (OVERLOADED, issue 2010)
          SCHEME_CHANGE | OVERLOADED          | 0    | 0    | 0 | canary | Unknown: YDB answered without showing whether it applied the statement (OVERLOADED)
          SCHEME_CHANGE | GENERIC_ERROR       | 0    | 0    | 0 | Request exceeded a limit on the number of schema operations | Refused: YDB refused the statement: the database's quota of schema operations is used up; run again later (GENERIC_ERROR)
          SCHEME_CHANGE | SCHEME_ERROR        | 1060 | 2019 | 0 | canary, please remove them at the beginning: /local/a | Refused: YDB refused the statement: "/local/a" depends on what it drops; drop that first (SCHEME_ERROR, issue 2019)
          DATA          | PRECONDITION_FAILED | 0    | 0    | 0 | canary: rebuilding table a.t: column n holds a value that does not convert | Refused: YDB refused the statement: rebuilding table "a.t": column "n" holds a value that does not convert to its new type (PRECONDITION_FAILED)
          DATA          | ABORTED             | 0    | 200509 | 0 | canary | Refused: YDB aborted the statement's transaction: its writes are too large for one transaction; write fewer rows at a time (ABORTED, issue 200509)
          UNCOMMITTED   | UNDETERMINED        | 0    | 0    | 0 | canary | Refused: YDB refused the statement (UNDETERMINED)
          DATA          | INTERNAL_ERROR      | 0    | 0    | 0 | canary | Unknown: YDB answered without showing whether it applied the statement (INTERNAL_ERROR)
          """)
  void reasons(
      WriteKind kind,
      StatusCode status,
      int stage,
      int code,
      int line,
      String text,
      String expected) {
    var position = IssueMessage.Position.newBuilder().setRow(line).setColumn(27);
    var outer = error(stage, "canary").addIssues(error(code, text).setPosition(position));

    assertThat(describe(outcome(true, kind, status, outer))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"2001, true", "200509, false"})
  void onlyAnAbortThatMayNotRecurIsAConflict(int code, boolean conflict) {
    var answer = new CallFailure.Answered(StatusCode.ABORTED, List.of(error(code, "").build()));

    assertThat(Outcomes.isConflict(answer)).isEqualTo(conflict);
  }

  @Test
  void positionOfAWarningProvesNothing() {
    var warning =
        error(1100, "canary")
            .setSeverity(2)
            .setPosition(IssueMessage.Position.newBuilder().setRow(1));

    assertThat(describe(outcome(true, WriteKind.SCHEME_CHANGE, StatusCode.GENERIC_ERROR, warning)))
        .startsWith("Unknown")
        .endsWith("(GENERIC_ERROR)");
  }

  @Test
  void upsertThatYdbCannotPlanIsRefused() {
    var issue = error(1, "canary verification=!hasUniqIndex || !usedIndexes.empty();");

    assertThat(describe(outcome(true, WriteKind.DATA, StatusCode.INTERNAL_ERROR, issue)))
        .startsWith("Refused: YDB refused the statement: it cannot plan this UPSERT");
  }

  @ParameterizedTest
  @EnumSource
  void flagThatIsOffIsNamedWithTheWayOut(FeatureFlag flag) {
    var issue = error(2030, "canary " + flag.refusals().getLast());

    assertThat(describe(outcome(true, WriteKind.SCHEME_CHANGE, StatusCode.UNSUPPORTED, issue)))
        .contains("capability " + flag.capability().key() + " ", "flag " + flag.key() + " ")
        .doesNotContain("canary")
        .endsWith("(UNSUPPORTED, issue 2030). Turn the flag on");
    assertThat(describe(outcome(false, WriteKind.SCHEME_CHANGE, StatusCode.UNSUPPORTED, issue)))
        .contains("add monitoring=");
  }

  private static IssueMessage.Builder error(int code, String text) {
    return IssueMessage.newBuilder().setSeverity(1).setIssueCode(code).setMessage(text);
  }

  private static WriteOutcome outcome(
      boolean flagsWereRead, WriteKind kind, StatusCode status, IssueMessage.Builder... issues) {
    List<IssueMessage> built = Arrays.stream(issues).map(IssueMessage.Builder::build).toList();
    return new Outcomes(flagsWereRead).of(kind, () -> CallFailure.check(status, built));
  }

  private static String describe(WriteOutcome outcome) {
    return switch (outcome) {
      case WriteOutcome.Applied _ -> "Applied";
      case WriteOutcome.Refused refused -> "Refused: " + refused.reason().line();
      case WriteOutcome.Unknown unknown -> "Unknown: " + unknown.reason().line();
    };
  }
}
