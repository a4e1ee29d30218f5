package ptahydb.database.connection;

import java.util.List;
import ptahydb.kernel.yql.Yql;
import tech.ydb.proto.YdbIssueMessage.IssueMessage;

/** The pragma that resolves the relative paths of a query in a directory. */
public record PathPrefix(String directory) {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  public String pragma() {
    return "PRAGMA TablePathPrefix(" + Yql.text(directory) + ");";
  }

  /** A query as it is sent, with the pragma on a line of its own. */
  String lead(String yql) {
    return pragma() + "\n" + (yql.startsWith(BYTE_ORDER_MARK) ? yql.substring(1) : yql);
  }

  /** The issues of a led query, placed in the text as it was written. */
  static List<IssueMessage> withoutLead(List<IssueMessage> issues) {
    return issues.stream()
        .map(issue -> {
          var moved = issue.toBuilder().clearIssues();
          if (issue.getPosition().getRow() > 1) {
            moved.getPositionBuilder().setRow(issue.getPosition().getRow() - 1);
          }
          return moved.addAllIssues(withoutLead(issue.getIssuesList())).build();
        })
        .toList();
  }
}
