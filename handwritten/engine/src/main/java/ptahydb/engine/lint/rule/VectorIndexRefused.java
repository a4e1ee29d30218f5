package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;

import ptahydb.engine.lint.history.Step;
import ptahydb.generated.Capability;

record VectorIndexRefused(Target target) implements Rule {
  @Override
  public void before(Step step, Report report) {
    Need.unmet(step, target, Capability.VECTOR_INDEXES)
        .or(() -> Need.unmet(step, target, Capability.VECTOR_BIT_TYPE))
        .ifPresent(need ->
            report.say(
                "YDB will not build vector index %s, because the target lacks %s; add the index"
                    + " after an upgrade",
                name(need.object()), need.capability()));
  }
}
