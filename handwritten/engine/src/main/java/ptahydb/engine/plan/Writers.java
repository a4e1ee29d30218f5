package ptahydb.engine.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ptahydb.engine.Families;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model.Placement;
import ptahydb.kernel.plan.Effect;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Step;
import ptahydb.kernel.plan.Subject;

/** The steps that write each object, or a part of it, found by what another object needs. */
public final class Writers {

  /** A write of a table's column, index or setting is the table's, but not of the whole of it. */
  private record Write(int step, String kind, boolean whole, Effect.Action action) {}

  private final Map<SchemePath, List<Write>> byPath = new HashMap<>();

  public Writers(List<Step> steps) {
    Set<String> standalone =
        Families.placed(Placement.PATH).stream()
            .map(rules -> rules.model().kind())
            .collect(Collectors.toSet());
    for (int step = 0; step < steps.size(); step++) {
      // A rebuild writes only its copy at first, and the table must be left alone from then on.
      Optional<Operation.Basis> basis = steps.get(step).operation().basis();
      if (basis.isPresent()) {
        note(basis.get().table(), new Write(step, Subject.TABLE, false, Effect.Action.ALTER));
      }
      for (Effect effect : steps.get(step).effects()) {
        Subject subject = effect.subject();
        String kind = standalone.contains(subject.kind()) ? subject.kind() : Subject.TABLE;
        if (effect.action() != Effect.Action.READ) {
          note(subject.path(), new Write(step, kind, kind.equals(subject.kind()), effect.action()));
        }
      }
    }
  }

  private void note(SchemePath path, Write write) {
    byPath.computeIfAbsent(path, _ -> new ArrayList<>()).add(write);
  }

  public List<Integer> of(Subject needed) {
    Stream<Write> writes = writes(needed);
    if (needed.kind().isEmpty()) {
      // What lies below a table is the topic of one of its changefeeds.
      writes =
          Stream.concat(writes, writes(Subject.table(SchemePath.of(needed.path().directory()))));
    }
    return writes.map(Write::step).distinct().toList();
  }

  /** Whether the plan drops the object, and puts none in its place that would do as well. */
  public boolean remove(Subject needed) {
    return does(needed, Effect.Action.DROP) && !does(needed, Effect.Action.CREATE);
  }

  public boolean create(Subject needed) {
    return does(needed, Effect.Action.CREATE);
  }

  public boolean recreate(Subject needed) {
    return does(needed, Effect.Action.DROP) && does(needed, Effect.Action.CREATE);
  }

  private boolean does(Subject needed, Effect.Action action) {
    return writes(needed).anyMatch(write -> write.whole() && write.action() == action);
  }

  private Stream<Write> writes(Subject needed) {
    return byPath.getOrDefault(needed.path(), List.of()).stream()
        .filter(write ->
            needed.kind().isEmpty()
                ? !Families.isDatabaseWide(write.kind())
                : needed.kind().equals(write.kind()));
  }
}
