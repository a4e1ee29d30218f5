package ptahydb.engine.table;

import static ptahydb.kernel.Reason.name;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import ptahydb.generated.IndexOptions;
import ptahydb.generated.SpecialIndexes;
import ptahydb.generated.YdbIndex;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.Subject;

/**
 * The indexes of a table that the host cannot compare. Each is changed under {@link IndexRules}.
 */
public final class SpecialIndexesRules implements FamilyRules<SpecialIndexes> {
  public static final SpecialIndexesRules INSTANCE = new SpecialIndexesRules();

  private SpecialIndexesRules() {}

  public static SpecialIndexes of(YdbTable table) {
    return new SpecialIndexes(
        table.indexes().stream().filter(index -> !IndexKinds.isCommon(index.kind())).toList());
  }

  @Override
  public Model<SpecialIndexes> model() {
    return SpecialIndexes.MODEL;
  }

  @Override
  public void validate(Subject subject, SpecialIndexes declared) {
    for (YdbIndex index : declared.indexes()) {
      if (IndexKinds.isCommon(index.kind())) {
        throw Refusal.invalid(
            "index %s is of a kind that Ptah declares itself", name(index.name()));
      }
    }
  }

  @Override
  public SpecialIndexes withoutIdle(SpecialIndexes value) {
    return new SpecialIndexes(
        value.indexes().stream().map(IndexRules.INSTANCE::withoutIdle).toList());
  }

  /** An index that is being built stays as it is; a later plan finds the difference. */
  @Override
  public SpecialIndexes outcome(SpecialIndexes held, SpecialIndexes declared) {
    return effective(new SpecialIndexes(List.copyOf(reached(held, declared).values())));
  }

  /** The build of a declared index is a difference, so that the next plan waits for it. */
  @Override
  public boolean satisfies(SpecialIndexes held, SpecialIndexes declared) {
    return FamilyRules.super.satisfies(held, declared)
        && held.indexes().stream()
            .filter(IndexRules::building)
            .noneMatch(index ->
                declared.indexes().stream().anyMatch(it -> IndexRules.INSTANCE.same(index, it)));
  }

  /** The indexes of the outcome by name, each as it was written. */
  public static Map<String, YdbIndex> reached(SpecialIndexes held, SpecialIndexes declared) {
    Map<String, YdbIndex> indexes = new TreeMap<>();
    Stream.concat(declared.indexes().stream(), held.indexes().stream().filter(IndexRules::building))
        .forEach(index -> indexes.put(index.name(), index));
    return indexes;
  }

  /** A filter that is off is left out, as a declaration would leave it. */
  @Override
  public SpecialIndexes nearest(SpecialIndexes state, SpecialIndexes earlier) {
    IndexOptions defaults = IndexOptions.SHAPE.withDefaults(IndexOptions.SHAPE.empty());
    return new SpecialIndexes(
        earlier.indexes().stream()
            .map(index ->
                IndexRules.with(
                    index,
                    IndexOptions.SHAPE.only(
                        index.options(), IndexOptions.SHAPE.differing(defaults, index.options()))))
            .toList());
  }

  @Override
  public Hazard hazard(Change<SpecialIndexes> change) {
    return Hazard.behavioral("changes the indexes that queries can read through");
  }
}
