package ptahydb.engine.table;

import ptahydb.generated.ObjectRemainder;
import ptahydb.generated.TableRemainder;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Hazard;

/** What a table or an object holds that no declaration states. It has no values and no changes. */
public record RemainderRules<T>(Model<T> model) implements FamilyRules<T> {
  public static final RemainderRules<TableRemainder> OF_TABLE =
      new RemainderRules<>(TableRemainder.MODEL);
  public static final RemainderRules<ObjectRemainder> OF_OBJECT =
      new RemainderRules<>(ObjectRemainder.MODEL);

  @Override
  public Hazard hazard(Change<T> change) {
    return Hazard.additive("changes nothing");
  }
}
