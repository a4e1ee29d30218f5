package ptahydb.workbench.lint;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import ptahydb.wire.LintEffect;
import ptahydb.wire.LintFact;
import ptahydb.wire.LintStatement;
import ptahydb.wire.LintStatementClass;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.Target;

/** Ptah's four rules over the statement facts of one file. */
public final class StatementLint {
  private final Target target;
  private final String file;
  private final List<Finding> findings = new ArrayList<>();
  private final Set<String> unexamined = new LinkedHashSet<>();

  private StatementLint(Target target, String file) {
    this.target = target;
    this.file = file;
  }

  public static List<Finding> of(LintRun run, Target target) {
    if (!run.split().getJudgedList().contains(LintFact.LINT_FACT_STATEMENT_KIND)) {
      throw new Failure("sql lint needs lint.statement-facts, which the provider does not offer");
    }
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < run.sources().size(); i++) {
      findings.addAll(
          new StatementLint(target, run.sources().get(i).getName()).check(run.statements(i)));
    }
    return findings;
  }

  private List<Finding> check(List<LintStatement> statements) {
    for (LintStatement statement : statements) {
      statement.getEffectsList().forEach(effect -> check(effect, statement.getLine()));
    }
    if (!unexamined.isEmpty()) {
      report(
          1,
          "SQL004",
          false,
          "no rule examined some statements (" + String.join(", ", unexamined) + ")");
    }
    return findings;
  }

  private void check(LintEffect effect, int line) {
    LintStatementClass kind = effect.getStatementClass();
    String capability = effect.getCapability();
    if (kind == LintStatementClass.LINT_STATEMENT_CLASS_SCHEMA) {
      unexamined.add(effect.getKind());
    } else if (kind == LintStatementClass.LINT_STATEMENT_CLASS_OTHER) {
      report(line, "SQL002", true, effect.getKind() + " is no schema statement, and is not linted");
    } else if (effect.getFact() == LintFact.LINT_FACT_MISSING_PRIMARY_KEY) {
      report(line, "DDL001", false, "table \"%s\" has no primary key".formatted(effect.getTable()));
    } else if (target.lacks(capability)) {
      report(
          line,
          "CAP001",
          true,
          "\"%s\" of table \"%s\" needs %s, which the target lacks"
              .formatted(effect.getObject(), effect.getTable(), capability));
    } else if (!capability.isEmpty() && !target.has(capability)) {
      unexamined.add(capability);
    }
  }

  private void report(int line, String code, boolean error, String message) {
    findings.add(new Finding(file, line, code, error, message));
  }
}
