package ptahydb.engine.table;

import java.util.List;
import java.util.Optional;
import ptahydb.generated.BuildStage;
import ptahydb.generated.Capability;
import ptahydb.generated.IndexBuild;
import ptahydb.generated.YdbIndex;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Effect;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Step;
import ptahydb.kernel.plan.Subject;

/**
 * Waiting for a build, and changing an index with no gap. The host's plan drops the index and adds
 * it later, and a file does just that. A direct apply does nothing at the release, and at the
 * replacement builds the new index under another name and renames it over the old.
 */
public final class IndexBuildRules implements FamilyRules<IndexBuild> {
  public static final IndexBuildRules INSTANCE = new IndexBuildRules();

  private static final String SUCCESSOR_PREFIX = "__ptah_next_";

  private IndexBuildRules() {}

  /** The name under which an index's replacement is built. */
  public static String successor(String index) {
    return SUCCESSOR_PREFIX + index;
  }

  public static Step step(SchemePath table, BuildStage stage, YdbIndex index) {
    return new Step(
        new Operation<>(
            INSTANCE,
            Subject.index(table, index.name()),
            new Change.Create<>(new IndexBuild(stage, index))));
  }

  public static IndexBuild build(Change<IndexBuild> change) {
    return change.after().orElseThrow(() -> Refusal.invalid("an index build needs a stage"));
  }

  /** What the step stands for in a file. */
  private static Optional<Change<YdbIndex>> plain(Change<IndexBuild> change) {
    IndexBuild build = build(change);
    return switch (build.stage()) {
      case AWAIT -> Optional.empty();
      case RELEASE -> Optional.of(new Change.Drop<>(build.index()));
      case REPLACE -> Optional.of(new Change.Create<>(build.index()));
    };
  }

  @Override
  public Model<IndexBuild> model() {
    return IndexBuild.MODEL;
  }

  @Override
  public void validate(Subject subject, IndexBuild build) {
    if (build.stage() == BuildStage.REPLACE) {
      IndexRules.INSTANCE.validate(subject, build.index());
    }
  }

  @Override
  public void check(Change<IndexBuild> change, Capabilities target) {
    plain(change)
        .ifPresent(plain -> {
          target.require(Capability.INDEX_RENAME, Reason.of("replacing it with no gap"));
          plain.after().ifPresent(index -> YdbIndex.SHAPE.require(index, target));
          IndexRules.INSTANCE.check(plain, target);
        });
  }

  @Override
  public List<String> statements(Subject subject, Change<IndexBuild> change) {
    return plain(change)
        .map(plain -> IndexRules.INSTANCE.statements(subject, plain))
        .orElse(PlaceholderRules.NO_EFFECT);
  }

  @Override
  public List<Effect> writes(Subject subject, Change<IndexBuild> change) {
    return plain(change).map(plain -> IndexRules.INSTANCE.writes(subject, plain)).orElse(List.of());
  }

  @Override
  public Hazard hazard(Change<IndexBuild> change) {
    return plain(change)
        .map(IndexRules.INSTANCE::hazard)
        .orElse(Hazard.additive("waits for an index"));
  }
}
