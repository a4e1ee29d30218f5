package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;

import java.util.List;
import ptahydb.engine.lint.history.Step;

record PathTooDeep(int limit) implements Rule {
  @Override
  public void before(Step step, Report report) {
    List<String> path = NewNames.path(step);
    if (path.size() > limit) {
      report.say(
          "the path of %s has %s elements, and YDB will refuse more than %s; use fewer directories",
          name(path.getLast()), number(path.size()), number(limit));
    }
  }
}
