package ptahydb.engine.plan;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.engine.table.IndexPropertiesRules;
import ptahydb.generated.IndexProperties;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Reason;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Effect;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Step.HostStep;
import ptahydb.kernel.plan.Subject;

/**
 * What the host asks for one table. It decides which tables, columns and common indexes come and
 * go, and none of those is dropped that it did not ask for.
 *
 * @param facetChanges the changes of the table's, its columns' and its indexes' facets
 * @param remainder what the table holds that no model does, if it holds any such thing
 */
public record TableChange(
    SchemePath path,
    Optional<YdbTable> held,
    Optional<YdbTable> declared,
    List<HostStep> hostSteps,
    List<Operation<?>> facetChanges,
    Optional<Reason> remainder,
    TableFeeds feeds) {

  @SuppressWarnings("unchecked") // An operation's change is of its own rules' record.
  public <T> Optional<Change<T>> facetChange(FamilyRules<T> rules, Subject owner) {
    return facetChanges.stream()
        .filter(operation -> operation.rules().equals(rules) && operation.subject().equals(owner))
        .map(operation -> (Change<T>) operation.change())
        .findAny();
  }

  Subject subject() {
    return Subject.table(path);
  }

  /** The name that the table holds a declared index under: its own, unless the host renames it. */
  String heldName(String index) {
    var created = new Effect(Subject.index(path, index), Effect.Action.CREATE);
    return hostSteps.stream()
        .filter(step -> step.writes().contains(created))
        .map(step -> step.first().subject().part())
        .findAny()
        .orElse(index);
  }

  /**
   * The change of a declared index's settings. That of a renamed index is filed under the name the
   * rename gives it, which in a reversal is the name that it is about to lose.
   */
  Optional<Change<IndexProperties>> settingsChange(String index) {
    return Stream.of(index, heldName(index))
        .flatMap(
            name -> facetChange(IndexPropertiesRules.INSTANCE, Subject.index(path, name)).stream())
        .findFirst();
  }

  List<HostStep> earlySteps() {
    return hostSteps.stream().filter(step -> !isLate(step)).toList();
  }

  /** The host's steps that drop a column, which it runs after all the others. */
  List<HostStep> lateSteps() {
    return hostSteps.stream().filter(TableChange::isLate).toList();
  }

  private static boolean isLate(HostStep step) {
    return step.first().subject().kind().equals(Subject.COLUMN)
        && step.first().action() == Effect.Action.DROP;
  }
}
