package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;

import java.util.EnumSet;
import java.util.Set;
import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Action;
import ptahydb.engine.statement.Command;
import ptahydb.engine.table.DeclaredTypes;
import ptahydb.kernel.type.ColumnType.Kind;

record GrowingKey() implements Rule {
  private static final Set<Kind> WIDE_TIMES =
      EnumSet.of(Kind.DATE32, Kind.DATETIME64, Kind.TIMESTAMP64);

  @Override
  public void before(Step step, Report report) {
    if (!(step.command() instanceof Command.CreateTable creation) || creation.columnStore()) {
      return;
    }
    String leading = creation.key().stream().findFirst().orElse("");
    for (Action.AddColumn column : creation.each(Action.AddColumn.class)) {
      if (column.name().equals(leading) && grows(column.type())) {
        report
            .about(creation.table(), leading)
            .say(
                "as column %s grows, every new row of table %s will go to its last partition,"
                    + " however it is split; lead the key with a column whose values spread, such"
                    + " as a hash",
                name(leading), name(creation.table()));
      }
    }
  }

  private static boolean grows(String type) {
    return DeclaredTypes.serialKind(type).isPresent()
        || Kind.named(type).map(Kind::wide).filter(WIDE_TIMES::contains).isPresent();
  }
}
