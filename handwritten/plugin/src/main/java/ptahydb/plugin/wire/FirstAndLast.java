package ptahydb.plugin.wire;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import ptahydb.kernel.plan.Step;
import ptahydb.wire.CommonPlanningStep;
import ptahydb.wire.PlanningContribution;
import ptahydb.wire.PlanningRewrite;
import ptahydb.wire.PlanningStep;
import ptahydb.wire.StepIdentity;

/** Ties the steps that are timed first or last to the host's sequence. */
public final class FirstAndLast {

  private FirstAndLast() {}

  public static void apply(
      List<CommonPlanningStep> host,
      List<PlanningRewrite> rewrites,
      Contribution steps,
      PlanningContribution.Builder own) {
    Set<StepIdentity> first = steps.timed(Step.Timing.FIRST);
    Set<StepIdentity> last = steps.timed(Step.Timing.LAST);
    if (host.isEmpty() || (first.isEmpty() && last.isEmpty())) {
      return;
    }
    Map<StepIdentity, Integer> neededAt = neededAt(host, rewrites, own);
    int end = indexOf(host, step -> step.getCommonObject().hasDropRole());
    int viewDrop = indexOf(host, step -> step.getCommonObject().hasDropView());
    for (PlanningStep step : own.getStepsList()) {
      if (first.contains(step.getId())) {
        own.addDependenciesBuilder().setBefore(step.getId()).setAfter(host.get(viewDrop).getId());
      } else if (last.contains(step.getId())) {
        // A classifier names a user or a group, so it goes before they do.
        int limit = Math.min(end, neededAt.getOrDefault(step.getId(), end));
        own.addDependenciesBuilder().setBefore(host.get(limit - 1).getId()).setAfter(step.getId());
        own.addDependenciesBuilder().setBefore(step.getId()).setAfter(host.get(limit).getId());
      }
    }
  }

  /** The first such step or, with none, the marker that ends the sequence. */
  private static int indexOf(List<CommonPlanningStep> host, Predicate<CommonPlanningStep> wanted) {
    return IntStream.range(0, host.size())
        .filter(i -> wanted.test(host.get(i)))
        .findFirst()
        .orElse(host.size() - 1);
  }

  /** For each step, the first of the host's that has to wait for it, directly or not. */
  private static Map<StepIdentity, Integer> neededAt(
      List<CommonPlanningStep> host,
      List<PlanningRewrite> rewrites,
      PlanningContribution.Builder own) {
    Map<StepIdentity, List<StepIdentity>> earlier = new HashMap<>();
    BiConsumer<StepIdentity, StepIdentity> waits =
        (step, awaited) -> earlier.computeIfAbsent(step, _ -> new ArrayList<>()).add(awaited);
    own.getDependenciesList().forEach(edge -> waits.accept(edge.getAfter(), edge.getBefore()));
    rewrites.forEach(rewrite ->
        rewrite.getSourcesList().forEach(source -> waits.accept(source, rewrite.getReplacement())));
    Map<StepIdentity, Integer> neededAt = new HashMap<>();
    for (int i = 0; i < host.size(); i++) {
      Deque<StepIdentity> open = new ArrayDeque<>(List.of(host.get(i).getId()));
      while (!open.isEmpty()) {
        StepIdentity step = open.pop();
        if (neededAt.putIfAbsent(step, i) == null) {
          open.addAll(earlier.getOrDefault(step, List.of()));
        }
      }
    }
    return neededAt;
  }
}
