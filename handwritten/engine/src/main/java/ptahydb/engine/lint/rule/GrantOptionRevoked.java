package ptahydb.engine.lint.rule;

import ptahydb.engine.lint.history.Step;

record GrantOptionRevoked() implements Rule {
  @Override
  public void before(Step step, Report report) {
    if (step.reading().statement().cursor().sees("REVOKE", "GRANT", "OPTION", "FOR")) {
      report.say(
          "YDB will take away the listed permissions too, not only the right to grant them; write"
              + " REVOKE 'ydb.access.grant' to take away that right alone");
    }
  }
}
