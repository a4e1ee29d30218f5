package ptahydb.kernel.plan;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ptahydb.kernel.Capabilities;

/**
 * A plan while its standalone families add their steps, after those of the tables. A step is named
 * by its place. What follows from {@link FamilyRules#needs} is ordered afterwards, for all alike.
 */
public final class JointPlan {

  public record Order(int before, int after) {}

  /**
   * What the host says of the plan as a whole.
   *
   * @param rendering whether it creates a schema with no database in view
   * @param inventoried whether a read of some directories tells what depends on them from others
   * @param viewWrites the creations and drops of views, which are the host's steps
   */
  public record Occasion(boolean rendering, boolean inventoried, Set<Effect> viewWrites) {
    public static final Occasion RENDERING = new Occasion(true, false, Set.of());
  }

  private final Capabilities target;
  private final Surroundings around;
  private final Occasion occasion;
  private final List<Operation<?>> changes;
  private final List<Step> steps;
  private final Map<Integer, Subject> causes = new LinkedHashMap<>();
  private final List<Order> orders = new ArrayList<>();

  public JointPlan(
      Capabilities target,
      Surroundings around,
      Occasion occasion,
      List<Step> tableSteps,
      List<Operation<?>> changes) {
    this.target = target;
    this.around = around;
    this.occasion = occasion;
    this.changes = changes;
    steps = new ArrayList<>(tableSteps);
  }

  public Capabilities target() {
    return target;
  }

  public Surroundings around() {
    return around;
  }

  public Occasion occasion() {
    return occasion;
  }

  /** The timing of what a table may need: only by floating does it precede another service's. */
  public Step.Timing beforeTables() {
    return occasion.rendering() ? Step.Timing.FLOATING : Step.Timing.USUAL;
  }

  /** What the comparison found for one family. */
  @SuppressWarnings("unchecked") // An operation is of its own rules' record.
  public <T> List<Operation<T>> changes(FamilyRules<T> rules) {
    return changes.stream()
        .filter(o -> o.rules().equals(rules))
        .map(o -> (Operation<T>) o)
        .toList();
  }

  /** Adds a step for the sake of a subject, which is a changed one or one that is assessed. */
  @CanIgnoreReturnValue
  public int add(Subject cause, Step step) {
    step.operation().check(target);
    steps.add(step);
    causes.put(steps.size() - 1, cause);
    return steps.size() - 1;
  }

  public void order(int before, int after) {
    orders.add(new Order(before, after));
  }

  /** Adds steps of one subject that run in this order. */
  public void addInOrder(Subject cause, List<Step> sequence) {
    for (int i = 0; i < sequence.size(); i++) {
      int step = add(cause, sequence.get(i));
      if (i > 0) {
        order(step - 1, step);
      }
    }
  }

  public List<Step> steps() {
    return steps;
  }

  /** For each step that a family added, in their order, the subject it was added for. */
  public Map<Integer, Subject> causes() {
    return causes;
  }

  public List<Order> orders() {
    return orders;
  }
}
