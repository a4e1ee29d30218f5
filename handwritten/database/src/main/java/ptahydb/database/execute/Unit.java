package ptahydb.database.execute;

import java.util.List;
import ptahydb.database.connection.Query;
import ptahydb.database.connection.Results;
import ptahydb.engine.script.Inputs;
import ptahydb.kernel.plan.Operation;

/** What the host asks to run as one. */
public sealed interface Unit {

  /** The environment variables whose values it needs. */
  default List<String> inputs() {
    return switch (this) {
      case Text text -> Inputs.namedIn(text.query().yql());
      case Planned planned -> planned.operation().inputs();
    };
  }

  /** Text from a migration file, a reviewed plan or the operator, and where its rows go. */
  record Text(Query query, Results results) implements Unit {
    public Text(String yql) {
      this(Query.of(yql), Results.discarded());
    }
  }

  /** An operation of a plan, which is checked before and after its writes. */
  record Planned(Operation<?> operation) implements Unit {}
}
