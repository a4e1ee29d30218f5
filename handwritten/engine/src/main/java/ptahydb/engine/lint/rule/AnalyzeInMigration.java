package ptahydb.engine.lint.rule;

import ptahydb.engine.lint.history.Step;

record AnalyzeInMigration() implements Rule {
  @Override
  public void before(Step step, Report report) {
    if (step.reading().statement().cursor().sees("ANALYZE")) {
      report.say(
          "the migration will fail wherever feature flag EnableColumnStatistics is off, and on 25.1"
              + " for any row table; run ANALYZE outside migrations");
    }
  }
}
