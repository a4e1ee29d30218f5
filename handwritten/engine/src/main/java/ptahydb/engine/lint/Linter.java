package ptahydb.engine.lint;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import ptahydb.engine.lint.history.MigrationFile;
import ptahydb.engine.lint.history.Observer;
import ptahydb.engine.lint.history.Replay;
import ptahydb.engine.lint.history.Step;
import ptahydb.engine.lint.rule.Report;
import ptahydb.engine.lint.rule.Rule;
import ptahydb.engine.lint.rule.Rules;
import ptahydb.engine.lint.rule.Target;
import ptahydb.engine.statement.Action;
import ptahydb.generated.LintCode;
import ptahydb.kernel.Capabilities;

/** Checks a directory under a list of rules. */
public record Linter(List<LintCode> codes, Capabilities capabilities, boolean atlas) {
  /** The findings by file, then by statement, then in the order of the codes. */
  public List<Finding> check(List<MigrationFile> files) {
    List<Finding> findings = new ArrayList<>();
    Replay.run(
        files,
        file ->
            new FileCheck(file, new Target(capabilities, atlas, files.get(file).half()), findings));
    findings.sort(
        Comparator.comparingInt(Finding::file)
            .thenComparingInt(Finding::statement)
            .thenComparingInt(finding -> codes.indexOf(finding.code())));
    return findings;
  }

  private record Enabled(Rule rule, Report report) {}

  private final class FileCheck implements Observer {
    private final List<Enabled> rules = new ArrayList<>();
    private final List<Runnable> drafts = new ArrayList<>();
    private int statement;

    FileCheck(int file, Target target, List<Finding> findings) {
      for (LintCode code : codes) {
        rules.add(
            new Enabled(
                Rules.of(code, target),
                new Report(draft -> {
                  var finding =
                      new Finding(code, file, statement, draft.message(), draft.subject());
                  drafts.add(() -> {
                    if (draft.stands().getAsBoolean()) {
                      findings.add(finding);
                    }
                  });
                })));
      }
    }

    @Override
    public void before(Step step) {
      statement = step.index();
      rules.forEach(each -> each.rule.before(step, each.report));
    }

    @Override
    public void beforeAction(Step step, Action action) {
      rules.forEach(each -> each.rule.beforeAction(step, action, each.report));
    }

    @Override
    public void after(Step step) {
      rules.forEach(each -> each.rule.after(step, each.report));
    }

    @Override
    public void atEnd() {
      drafts.forEach(Runnable::run);
    }
  }
}
