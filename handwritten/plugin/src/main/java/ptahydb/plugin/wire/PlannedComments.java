package ptahydb.plugin.wire;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.engine.common.Comment;
import ptahydb.engine.common.TableComments;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.CommonPlanningStep;
import ptahydb.wire.PlanningContribution;
import ptahydb.wire.PlanningEffect;
import ptahydb.wire.PlanningRewrite;
import ptahydb.wire.PlanningStep;
import ptahydb.wire.PlanningTable;
import ptahydb.wire.StepIdentity;

/**
 * The comments that a table is created with. The host sets a comment in a step of its own, but the
 * new table of a rebuild must have the old one's, and those of the columns it gains.
 */
public final class PlannedComments {

  private final Set<Subject> setByHost = new HashSet<>();

  /** The steps that directly follow the creation of a table or a column, by that step. */
  private final Map<StepIdentity, List<CommonPlanningStep>> following = new HashMap<>();

  private final Map<SchemePath, List<Comment>> ofNewParts = new HashMap<>();
  private final Map<StepIdentity, List<CommonPlanningStep>> claimed = new HashMap<>();

  public PlannedComments(List<CommonPlanningStep> steps) {
    Optional<StepIdentity> creation = Optional.empty();
    for (CommonPlanningStep step : steps) {
      if (!step.getCommonObject().hasSetComment()) {
        creation = Optional.of(step.getId()).filter(_ -> CommonOrder.isPlaceholder(step));
        continue;
      }
      Comment comment = CommonObjects.comment(step.getCommonObject().getSetComment());
      setByHost.add(comment.subject());
      creation.ifPresent(before -> {
        following.computeIfAbsent(before, _ -> new ArrayList<>()).add(step);
        ofNewParts.computeIfAbsent(comment.subject().path(), _ -> new ArrayList<>()).add(comment);
      });
    }
  }

  /** A declared table with the comments it has if the plan creates it, or creates it anew. */
  public YdbTable onto(SchemePath path, PlanningTable table, YdbTable declared) {
    Stream<Comment> comments =
        table.hasCurrent()
            ? Stream.concat(
                CommonObjects.comments(path, table.getCurrent()).stream(),
                ofNewParts.getOrDefault(path, List.of()).stream())
            : CommonObjects.comments(path, table.getDesired()).stream()
                .filter(comment -> !setByHost.contains(comment.subject()));
    return TableComments.with(declared, TableComments.ofParts(declared, comments.toList()));
  }

  /**
   * A step of a rebuild that stands for new columns stands for their comments too: in the host's
   * place those would be set on the old table.
   */
  public void claim(PlanningRewrite.Builder rewrite) {
    List<CommonPlanningStep> comments =
        rewrite.getSourcesList().stream()
            .flatMap(source -> following.getOrDefault(source, List.of()).stream())
            .toList();
    comments.forEach(step -> rewrite.addSources(step.getId()));
    claimed.put(rewrite.getReplacement(), comments);
  }

  /** Gives each step the writes of the comments it claimed, which the host wants repeated. */
  public void repeatEffects(PlanningContribution.Builder contribution) {
    for (PlanningStep.Builder step : contribution.getStepsBuilderList()) {
      claimed.getOrDefault(step.getId(), List.of()).stream()
          .flatMap(comment -> comment.getMetadata().getEffectsList().stream())
          .filter(effect -> effect.getAction() != PlanningEffect.Action.READ)
          .forEach(step.getMetadataBuilder()::addEffects);
    }
  }
}
