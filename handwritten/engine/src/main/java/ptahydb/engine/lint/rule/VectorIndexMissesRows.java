package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;

import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Command;
import ptahydb.generated.Capability;

record VectorIndexMissesRows(Target target) implements Rule {
  @Override
  public void before(Step step, Report report) {
    if (step.command() instanceof Command.Write write
        && target.capabilities().has(Capability.VECTOR_INDEXES)
        && !target.capabilities().has(Capability.VECTOR_INDEX_MAINTAINED_ON_WRITE)) {
      step.table().indexes().entrySet().stream()
          .filter(index -> index.getValue().vector())
          .findFirst()
          .ifPresent(index ->
              report
                  .about(write.table())
                  .say(
                      "vector index %s will not see this change of table %s, because the target"
                          + " lacks %s; write the rows first and build the index after them",
                      name(index.getKey()),
                      name(write.table()),
                      Capability.VECTOR_INDEX_MAINTAINED_ON_WRITE));
    }
  }
}
