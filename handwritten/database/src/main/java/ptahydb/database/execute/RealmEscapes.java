package ptahydb.database.execute;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.database.session.Realm;
import ptahydb.kernel.Reason;
import ptahydb.kernel.plan.Operation;

/** Reads a batch for what would leave a dev realm, before any of it runs. */
final class RealmEscapes {
  private RealmEscapes() {}

  static Optional<Reason> first(Realm realm, List<Unit> units) {
    return units.stream().flatMap(unit -> in(realm, unit)).findFirst();
  }

  /** An operation is judged by its statements, so a new family needs no rule of its own here. */
  private static Stream<Reason> in(Realm realm, Unit unit) {
    return switch (unit) {
      case Unit.Text text ->
          realm.escape(text.query().yql()).map(fault -> fault.refusal().reason()).stream();
      case Unit.Planned(Operation<?> operation) ->
          operation.statements().stream()
              .flatMap(statement -> realm.plannedEscape(statement).stream())
              .map(fault -> Reason.of("%s: %s", operation.summary(), fault.reason()));
    };
  }
}
