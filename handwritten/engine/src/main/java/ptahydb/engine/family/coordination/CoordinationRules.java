package ptahydb.engine.family.coordination;

import static ptahydb.generated.CoordinationNode.SELF_CHECK_PERIOD;
import static ptahydb.generated.CoordinationNode.SESSION_GRACE_PERIOD;
import static ptahydb.generated.CoordinationNode.SHAPE;

import java.util.List;
import ptahydb.generated.CoordinationNode;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.yql.Yql;

/**
 * What YDB does with a coordination node. YQL has no statement for one: the text is Ptah's own, and
 * execution turns it into calls of the coordination service.
 */
public final class CoordinationRules implements FamilyRules<CoordinationNode> {
  public static final CoordinationRules INSTANCE = new CoordinationRules();

  /** The node that holds Ptah's locks, which no source may manage. */
  public static final SchemePath LOCK_NODE = SchemePath.of("ptah_locks");

  private CoordinationRules() {}

  @Override
  public Model<CoordinationNode> model() {
    return CoordinationNode.MODEL;
  }

  @Override
  public void validate(Subject subject, CoordinationNode node) {
    if (subject.path().equals(LOCK_NODE)) {
      throw Refusal.invalid("Ptah keeps its locks there; choose another name or a directory");
    }
    // YDB would take a shorter one and run with this minimum instead.
    if (SESSION_GRACE_PERIOD
            .resolvedIn(node)
            .compareTo(SELF_CHECK_PERIOD.resolvedIn(node).plusSeconds(1))
        < 0) {
      throw Refusal.invalid(
          "%s must be at least one second longer than %s", SESSION_GRACE_PERIOD, SELF_CHECK_PERIOD);
    }
  }

  @Override
  public List<String> statements(Subject subject, Change<CoordinationNode> change) {
    String node = " COORDINATION NODE " + subject.path().yql();
    return List.of(
        switch (change) {
          case Change.Create<CoordinationNode>(var declared) ->
              "CREATE" + node + Yql.clause("WITH", SHAPE.yql(declared, SHAPE.declarable()));
          case Change.Drop<CoordinationNode> _ -> "DROP" + node;
          case Change.Alter<CoordinationNode>(var held, var declared) -> {
            CoordinationNode after = effective(declared);
            String changed = SHAPE.yql(after, SHAPE.differing(effective(held), after));
            yield "ALTER" + node + Yql.clause("SET", changed);
          }
        });
  }

  @Override
  public Hazard hazard(Change<CoordinationNode> change) {
    return switch (change) {
      case Change.Create<CoordinationNode> _ -> Hazard.additive("creates a coordination node");
      case Change.Alter<CoordinationNode> _ ->
          Hazard.behavioral("changes the timing or the consistency of the node's sessions");
      case Change.Drop<CoordinationNode> _ ->
          Hazard.destructive("the node's sessions, semaphores and rate limiter resources are lost");
    };
  }
}
