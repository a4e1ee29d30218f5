package ptahydb.engine.lint;

import ptahydb.engine.lint.rule.Report;
import ptahydb.generated.LintCode;
import ptahydb.kernel.Reason;

/** What a rule found in a statement. The file and the statement are indexes into the request. */
public record Finding(
    LintCode code, int file, int statement, Reason message, Report.Subject subject) {}
