package ptahydb.engine.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import ptahydb.generated.RebuildStage;
import ptahydb.generated.TableColumn;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Effect;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.yql.Yql;

/** The copy and the two renames between a rebuild's creation of a table and its drop of one. */
public final class RebuildRules implements FamilyRules<RebuildStage> {
  public static final RebuildRules INSTANCE = new RebuildRules();

  private RebuildRules() {}

  public static SchemePath other(Subject table, RebuildStage stage) {
    return new SchemePath(table.path().directory(), stage.other());
  }

  @Override
  public Model<RebuildStage> model() {
    return RebuildStage.MODEL;
  }

  @Override
  public void validate(Subject subject, RebuildStage stage) {
    other(subject, stage).validate();
  }

  @Override
  public List<String> statements(Subject subject, Change<RebuildStage> change) {
    RebuildStage stage =
        change.after().orElseThrow(() -> Refusal.invalid("a rebuild needs a stage"));
    SchemePath other = other(subject, stage);
    return List.of(
        switch (stage.stage()) {
          case COPY -> copy(subject.path(), other, stage);
          case RETIRE -> Tables.alter(subject, "RENAME TO " + other.yql());
          case PROMOTE -> Tables.alter(Subject.table(other), "RENAME TO " + subject.path().yql());
        });
  }

  private static String copy(SchemePath from, SchemePath to, RebuildStage stage) {
    Map<String, TableColumn> held = Tables.columns(stage.held());
    List<String> names = new ArrayList<>();
    List<String> values = new ArrayList<>();
    for (TableColumn column : stage.built().columns()) {
      TableColumn source = held.get(column.name());
      if (source != null) {
        names.add(column.name());
        values.add(converted(from, source, column) + " AS " + Yql.name(column.name()));
      }
    }
    return "INSERT INTO "
        + to.yql()
        + " ("
        + Yql.names(names)
        + ") SELECT "
        + String.join(", ", values)
        + " FROM "
        + from.yql();
  }

  /** A CAST that fails gives NULL; Unwrap turns that into a failure of the whole copy. */
  private static String converted(SchemePath table, TableColumn held, TableColumn built) {
    String column = Yql.name(held.name());
    String holds = "rebuilding table " + table.dotted() + ": column " + held.name() + " holds ";
    if (held.type().equals(built.type())) {
      return built.notNull()
          ? unwrap(column, holds + "NULL, and the new table declares it NOT NULL")
          : column;
    }
    String cast = "CAST(" + column + " AS " + built.type() + ")";
    String misfit = "a value that does not convert to its new type";
    return built.notNull()
        ? unwrap(cast, holds + "NULL or " + misfit)
        : "IF(" + column + " IS NULL, NULL, " + unwrap(cast, holds + misfit) + ")";
  }

  private static String unwrap(String value, String message) {
    return "Unwrap(" + value + ", " + Yql.text(message) + "u)";
  }

  @Override
  public List<Effect> writes(Subject subject, Change<RebuildStage> change) {
    return List.of(new Effect(Subject.object(model().kind(), subject.path()), Effect.Action.ALTER));
  }

  @Override
  public Hazard hazard(Change<RebuildStage> change) {
    return Hazard.behavioral("rows written to the table while it is rebuilt are lost");
  }
}
