package ptahydb.engine.family.workload;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.kernel.Reason;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.model.Shape;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.yql.Yql;

/** What pools and classifiers share: statements of plain settings, and effects that do not last. */
abstract class WorkloadRules<T> implements FamilyRules<T> {

  /** One statement, since YDB checks as a whole what it leaves. */
  final String alter(Subject subject, T held, T declared, List<Setting<T, ?>> set) {
    Shape<T> shape = model().shape();
    String reset =
        shape.differing(held, declared).stream()
            .filter(setting -> setting.in(declared).isEmpty())
            .map(setting -> setting.key().toUpperCase(Locale.ROOT))
            .collect(joining(", "));
    return model().statement("ALTER", subject.path())
        + Stream.of(
                Yql.clause("SET", shape.upperCaseYql(declared, set)), Yql.clause("RESET", reset))
            .filter(clause -> !clause.isEmpty())
            .collect(joining(","));
  }

  @Override
  public Optional<Reason> irrecoverable(Change<T> change) {
    return change instanceof Change.Alter
        ? Optional.of(Reason.of("the queries that ran under the other settings are not undone"))
        : Optional.empty();
  }
}
