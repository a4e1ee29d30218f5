package ptahydb.engine.table;

import java.util.List;
import ptahydb.generated.Placeholder;
import ptahydb.kernel.Reason;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Effect;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Step;
import ptahydb.kernel.plan.Subject;

/** A step with nothing to do. Ptah takes no empty unit, so its text is a query without effect. */
public final class PlaceholderRules implements FamilyRules<Placeholder> {
  public static final PlaceholderRules INSTANCE = new PlaceholderRules();

  public static final List<String> NO_EFFECT = List.of("SELECT 1");

  private PlaceholderRules() {}

  public static Step step(SchemePath table, Reason why) {
    return new Step(
            new Operation<>(INSTANCE, Subject.table(table), new Change.Create<>(new Placeholder())))
        .noting(why);
  }

  @Override
  public Model<Placeholder> model() {
    return Placeholder.MODEL;
  }

  @Override
  public List<String> statements(Subject subject, Change<Placeholder> change) {
    return NO_EFFECT;
  }

  @Override
  public List<Effect> writes(Subject subject, Change<Placeholder> change) {
    return List.of();
  }

  @Override
  public Hazard hazard(Change<Placeholder> change) {
    return Hazard.additive("changes nothing");
  }
}
