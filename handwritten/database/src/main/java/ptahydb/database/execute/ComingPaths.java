package ptahydb.database.execute;

import java.util.HashSet;
import java.util.Set;
import ptahydb.engine.access.GrantTarget;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Effect;
import ptahydb.kernel.plan.Operation;

/** Where the units of a batch that were checked so far may put something. */
final class ComingPaths {
  private final Set<SchemePath> objects = new HashSet<>();

  /** The paths that hold something, and say nothing of those below them. */
  private final Set<SchemePath> exact = new HashSet<>();

  private boolean anywhere;

  void add(Operation<?> operation) {
    if (operation.rules().model().isDatabaseWide()) {
      add(SchemePath.of(GrantTarget.POOLS));
    } else {
      operation.effects().stream()
          .filter(effect -> effect.action() != Effect.Action.DROP)
          .forEach(effect -> add(effect.subject().path()));
    }
  }

  void add(SchemePath object) {
    objects.add(object);
    exact.addAll(object.ancestors());
  }

  /** Takes note of a path that is taken already, so that it is not asked about again. */
  void found(SchemePath path) {
    exact.add(path);
  }

  /** Takes note of a statement whose objects only YDB knows. */
  void addUnknown() {
    anywhere = true;
  }

  /** An object brings the directories above it, and a changefeed or a replica lies below one. */
  boolean mayHold(SchemePath path) {
    return anywhere
        || objects.contains(path)
        || exact.contains(path)
        || path.ancestors().stream().anyMatch(objects::contains);
  }
}
