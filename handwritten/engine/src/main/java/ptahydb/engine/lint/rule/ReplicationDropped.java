package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;

import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Head;
import ptahydb.engine.statement.ObjectKind;

record ReplicationDropped() implements Rule {
  @Override
  public void before(Step step, Report report) {
    Head head = step.head();
    if (head.is(Head.Verb.DROP, ObjectKind.ASYNC_REPLICATION)
        && !head.cascades()
        && !step.history().isFailedOver(head.name())) {
      report
          .about(head.name())
          .say(
              "the replica tables of %s will stay read-only for good; first SET (STATE = 'DONE',"
                  + " FAILOVER_MODE = 'FORCE') on the replication, or drop them too with CASCADE",
              name(head.name()));
    }
  }
}
