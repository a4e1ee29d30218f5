package ptahydb.database.execute;

import ptahydb.database.connection.WriteOutcome;
import ptahydb.database.session.Session;
import ptahydb.engine.family.coordination.CoordinationRules;
import ptahydb.engine.source.yql.NodeStatement;
import ptahydb.engine.source.yql.Paths;
import ptahydb.generated.CoordinationNode;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Subject;

/** Runs one of Ptah's coordination node statements as the operation that a plan would hold. */
final class NodeUnit {
  private static final CoordinationRules RULES = CoordinationRules.INSTANCE;

  private final Session session;
  private final OperationRunner runner;
  private final NodeStatement statement;
  private final Subject subject;

  /** Refuses what can be refused without reading the database. */
  NodeUnit(Session session, OperationRunner runner, NodeStatement statement) {
    this.session = session;
    this.runner = runner;
    this.statement = statement;
    SchemePath path = SchemePath.of(Paths.relative(session.root(), statement.path()));
    subject = Subject.object(RULES.model().kind(), path);
    // An alteration's settings are judged later, together with those that the node keeps.
    CoordinationNode stated =
        statement.verb() == NodeStatement.Verb.CREATE
            ? statement.settings()
            : CoordinationNode.SHAPE.draft().build();
    new Operation<>(RULES, subject, new Change.Create<>(stated)).check(session.capabilities());
    runner.coming.add(path);
  }

  WriteOutcome run() {
    Change<CoordinationNode> change =
        switch (statement.verb()) {
          case CREATE -> new Change.Create<>(statement.settings());
          case DROP -> new Change.Drop<>(runner.held(RULES, subject));
          case ALTER -> {
            CoordinationNode held = runner.held(RULES, subject);
            var merged = CoordinationNode.SHAPE.edit(CoordinationNode.SHAPE.declared(held));
            CoordinationNode.SHAPE.declarable().stream()
                .filter(setting -> setting.in(statement.settings()).isPresent())
                .forEach(setting -> merged.copy(setting, statement.settings()));
            yield new Change.Alter<>(held, merged.build());
          }
        };
    var operation = new Operation<>(RULES, subject, change);
    operation.check(session.capabilities());
    return runner.run(operation);
  }
}
