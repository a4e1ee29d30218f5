package ptahydb.engine.table;

import java.util.Optional;
import ptahydb.generated.ColumnProperties;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Hazard;

/** Whether a key column takes NULL. Only a new table changes that. */
public final class ColumnPropertiesRules implements FamilyRules<ColumnProperties> {
  public static final ColumnPropertiesRules INSTANCE = new ColumnPropertiesRules();
  public static final ColumnProperties NULLABLE_KEY = new ColumnProperties(Optional.of(true));

  private ColumnPropertiesRules() {}

  @Override
  public Model<ColumnProperties> model() {
    return ColumnProperties.MODEL;
  }

  /** The Go provider made every key NOT NULL, and such a table serves its schema as it is. */
  @Override
  public boolean satisfies(ColumnProperties held, ColumnProperties declared) {
    return declared.equals(NULLABLE_KEY) || same(held, declared);
  }

  @Override
  public Hazard hazard(Change<ColumnProperties> change) {
    return Hazard.behavioral("changes whether the key takes NULL");
  }
}
