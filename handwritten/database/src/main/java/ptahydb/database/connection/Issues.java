package ptahydb.database.connection;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tech.ydb.proto.YdbIssueMessage.IssueMessage;

/** The errors of one answer. Their text may quote a secret, so a reason only searches it. */
final class Issues {
  private static final int ERROR_SEVERITY = 1;

  /** The most deeply nested, which are the most specific, come first. */
  private final List<IssueMessage> errors = new ArrayList<>();

  Issues(List<IssueMessage> outermost) {
    List<IssueMessage> level = outermost;
    while (!level.isEmpty()) {
      errors.addAll(0, level.stream().filter(i -> i.getSeverity() <= ERROR_SEVERITY).toList());
      level = level.stream().flatMap(issue -> issue.getIssuesList().stream()).toList();
    }
  }

  Optional<Integer> code() {
    return errors.stream().map(IssueMessage::getIssueCode).filter(code -> code != 0).findFirst();
  }

  Optional<IssueMessage.Position> position() {
    return errors.stream().map(IssueMessage::getPosition).filter(at -> at.getRow() > 0).findFirst();
  }

  boolean hasCode(int code) {
    return errors.stream().anyMatch(issue -> issue.getIssueCode() == code);
  }

  Optional<MatchResult> find(Pattern pattern) {
    return errors.stream()
        .flatMap(issue -> pattern.matcher(issue.getMessage()).results())
        .findFirst();
  }

  /** For the one reply that must carry YDB's words: a failed statement of the operator's. */
  String quote() {
    return errors.stream().map(IssueMessage::getMessage).collect(Collectors.joining("; "));
  }

  boolean say(String text) {
    return errors.stream().anyMatch(issue -> issue.getMessage().contains(text));
  }
}
