package ptahydb.engine.table;

import java.util.List;
import ptahydb.generated.IndexProperties;
import ptahydb.generated.RowTableProperties;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.yql.Yql;

/** The settings of a global index. YDB keeps an index in a table, so the rules are a table's. */
public final class IndexPropertiesRules implements FamilyRules<IndexProperties> {
  public static final IndexPropertiesRules INSTANCE = new IndexPropertiesRules();

  private static final PropertiesRules TABLE = PropertiesRules.INSTANCE;

  private IndexPropertiesRules() {}

  private static RowTableProperties asTable(IndexProperties index) {
    return RowTableProperties.SHAPE.from(IndexProperties.SHAPE, index);
  }

  private static Change<RowTableProperties> asTable(Change<IndexProperties> change) {
    return Change.between(
        change.before().map(IndexPropertiesRules::asTable),
        change.after().map(IndexPropertiesRules::asTable));
  }

  private static IndexProperties asIndex(RowTableProperties table) {
    return IndexProperties.SHAPE.from(RowTableProperties.SHAPE, table);
  }

  @Override
  public Model<IndexProperties> model() {
    return IndexProperties.MODEL;
  }

  @Override
  public void validate(Subject subject, IndexProperties index) {
    TABLE.validate(subject, asTable(index));
  }

  @Override
  public IndexProperties withoutIdle(IndexProperties index) {
    return asIndex(TABLE.withoutIdle(asTable(index)));
  }

  @Override
  public IndexProperties outcome(IndexProperties held, IndexProperties declared) {
    return asIndex(TABLE.outcome(asTable(held), asTable(declared)));
  }

  /** A build that is running is a difference, so that the next plan waits for it. */
  @Override
  public boolean satisfies(IndexProperties held, IndexProperties declared) {
    return held.building().isEmpty() && FamilyRules.super.satisfies(held, declared);
  }

  @Override
  public IndexProperties nearest(IndexProperties state, IndexProperties earlier) {
    return asIndex(TABLE.nearest(asTable(state), asTable(earlier)));
  }

  @Override
  public void check(Change<IndexProperties> change, Capabilities target) {
    TABLE.check(asTable(change), target);
  }

  @Override
  public List<String> statements(Subject subject, Change<IndexProperties> change) {
    return TABLE
        .set(asTable(change))
        .map(set -> Tables.alter(subject, "ALTER INDEX " + Yql.name(subject.part()) + " " + set))
        .stream()
        .toList();
  }

  @Override
  public Hazard hazard(Change<IndexProperties> change) {
    return Hazard.behavioral("changes how YDB splits the index and where it serves reads");
  }

  @Override
  public long count(IndexProperties index) {
    return TABLE.count(asTable(index));
  }
}
