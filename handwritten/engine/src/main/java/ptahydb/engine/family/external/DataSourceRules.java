package ptahydb.engine.family.external;

import java.util.List;
import ptahydb.generated.Capability;
import ptahydb.generated.DataSource;
import ptahydb.generated.Secret;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.model.Option;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.JointPlan;
import ptahydb.kernel.plan.Need;
import ptahydb.kernel.plan.Operation;

/** A data source names its secrets, and is held on to by external tables and by tiers of a TTL. */
public final class DataSourceRules extends ExternalRules<DataSource> {

  public static final DataSourceRules INSTANCE = new DataSourceRules();

  private DataSourceRules() {
    super(
        DataSource.OPTIONS,
        DataSource.ACCESS,
        List.of(DataSource.SOURCE_TYPE, DataSource.LOCATION, DataSource.AUTH_METHOD));
  }

  @Override
  public Model<DataSource> model() {
    return DataSource.MODEL;
  }

  @Override
  String columns(DataSource source) {
    return "";
  }

  @Override
  boolean isPath(String option) {
    return option.endsWith("_SECRET_PATH");
  }

  @Override
  public List<Need> needs(DataSource source) {
    return paths(source).stream().map(path -> Need.of(Secret.MODEL, path.value())).toList();
  }

  @Override
  public void check(Change<DataSource> change, Capabilities target) {
    super.check(change, target);
    for (Option path : change.after().map(this::paths).orElse(List.of())) {
      target.require(
          Capability.EXTERNAL_DATA_SOURCE_SECRET_PATHS,
          Reason.of("option %s", Reason.term(path.name())));
    }
  }

  @Override
  public void plan(JointPlan plan) {
    for (Operation<DataSource> change : plan.changes(this)) {
      boolean sameType =
          change
              .change()
              .before()
              .map(DataSource::sourceType)
              .equals(change.change().after().map(DataSource::sourceType));
      plan.addInOrder(
          change.subject(),
          steps(plan, change, sameType).stream()
              .map(step -> step.timed(plan.beforeTables()))
              .toList());
    }
    TieredTables.letGo(plan);
  }
}
