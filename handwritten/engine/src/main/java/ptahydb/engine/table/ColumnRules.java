package ptahydb.engine.table;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.term;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import ptahydb.generated.Capability;
import ptahydb.generated.SerialSequence;
import ptahydb.generated.TableColumn;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.yql.Yql;

/** One column of a table that exists. */
public final class ColumnRules implements FamilyRules<TableColumn> {
  public static final ColumnRules INSTANCE = new ColumnRules();

  private static final Pattern NAME = Pattern.compile("(?!__ydb_)[A-Za-z0-9_-]{1,255}");

  private ColumnRules() {}

  @Override
  public Model<TableColumn> model() {
    return TableColumn.MODEL;
  }

  @Override
  public void validate(Subject subject, TableColumn column) {
    if (!subject.part().equals(column.name())) {
      throw Refusal.invalid("the operation is about another column");
    }
    validate(column);
  }

  static void validate(TableColumn column) {
    if (!NAME.matcher(column.name()).matches()) {
      throw Refusal.invalid(
          "YDB takes a name of up to 255 Latin letters, digits, hyphens and underscores that does"
              + " not start with __ydb_");
    }
    boolean foreignDefault =
        column.defaultValue().filter(d -> !d.type().equals(column.type())).isPresent();
    if (foreignDefault
        || (column.sequence().isPresent() && column.type().kind().serial().isEmpty())) {
      throw Refusal.invalid("its default does not fit %s", column.type());
    }
  }

  @Override
  public TableColumn withoutIdle(TableColumn column) {
    return TableColumn.SHAPE.edit(Sequences.in("", column)).clear(TableColumn.TYPE_LOSS).build();
  }

  @Override
  public void check(Change<TableColumn> change, Capabilities target) {
    switch (change) {
      case Change.Create<TableColumn>(TableColumn column) -> checkAddition(column, target);
      case Change.Alter<TableColumn>(var held, var declared) -> checkChange(held, declared, target);
      case Change.Drop<TableColumn> _ -> {}
    }
  }

  private static void checkAddition(TableColumn column, Capabilities target) {
    if (column.sequence().isPresent()) {
      throw Refusal.unsupported("YDB adds no Serial column to a table that exists");
    }
    if (column.defaultValue().isPresent()) {
      target.require(Capability.ADD_COLUMN_WITH_DEFAULT, Reason.of("adding it with a default"));
    } else if (column.notNull()) {
      throw Refusal.unsupported(
          "YDB adds a NOT NULL column only with a default; give it one or make it nullable");
    }
  }

  /** A key column that is NOT NULL stays so, though its declaration would take NULL too. */
  public static TableColumn inPlace(TableColumn held, TableColumn declared, YdbTable table) {
    return held.notNull() && table.key().contains(declared.name())
        ? TableColumn.SHAPE.edit(declared).set(TableColumn.NOT_NULL, true).build()
        : declared;
  }

  /** What only a new table can do for a column, with the capability that Ptah knows it by. */
  public static Optional<Reason> needsNewTable(TableColumn held, TableColumn declared) {
    if (!spelling(held).equals(spelling(declared))) {
      return Optional.of(
          Reason.of(
              "change the type of column %s from %s to %s (%s)",
              name(held.name()),
              term(spelling(held)),
              term(spelling(declared)),
              Capability.ALTER_COLUMN_TYPE));
    }
    return declared.notNull() && !held.notNull()
        ? Optional.of(
            Reason.of(
                "make column %s NOT NULL (%s)",
                name(held.name()), Capability.ALTER_COLUMN_SET_NOT_NULL))
        : Optional.empty();
  }

  private static boolean renumbers(TableColumn held, TableColumn declared) {
    return !TableColumn.SEQUENCE.same(Sequences.in("", held), Sequences.in("", declared));
  }

  @Override
  public Optional<Reason> whyNoText(Change<TableColumn> change) {
    return change instanceof Change.Alter<TableColumn>(var held, var declared)
            && renumbers(held, declared)
            && declared.sequence().flatMap(SerialSequence::database).isEmpty()
        ? Optional.of(Reason.of("ALTER SEQUENCE takes an absolute path, and no database is named"))
        : Optional.empty();
  }

  private static void checkChange(TableColumn held, TableColumn declared, Capabilities target) {
    needsNewTable(held, declared)
        .ifPresent(change -> {
          throw Refusal.unsupported("YDB cannot %s in place", change);
        });
    if (renumbers(held, declared)) {
      Sequences.check(declared, target);
      if (held.sequence().flatMap(SerialSequence::restart).isPresent()) {
        throw Refusal.unsupported(
            "its sequence was restarted, and YDB would repeat that restart and issue used values again; keep its start and increment");
      }
    }
    if (!held.defaultValue().equals(declared.defaultValue())) {
      target.require(Capability.ALTER_COLUMN_DEFAULT, Reason.of("changing its default"));
    }
  }

  @Override
  public List<String> statements(Subject subject, Change<TableColumn> change) {
    String column = "COLUMN " + Yql.name(subject.part());
    List<String> actions = new ArrayList<>();
    switch (change) {
      case Change.Create<TableColumn>(var added) ->
          actions.add("ADD COLUMN " + definition(added, ""));
      case Change.Drop<TableColumn> _ -> actions.add("DROP " + column);
      case Change.Alter<TableColumn>(var held, var declared) -> {
        if (renumbers(held, declared)) {
          return Sequences.alter(subject.path(), declared, false).stream().toList();
        }
        if (held.notNull() && !declared.notNull()) {
          actions.add("ALTER " + column + " DROP NOT NULL");
        }
        if (!held.defaultValue().equals(declared.defaultValue())) {
          String action =
              declared.defaultValue().map(d -> " SET DEFAULT " + d.yql()).orElse(" DROP DEFAULT");
          actions.add("ALTER " + column + action);
        }
      }
    }
    return actions.stream().map(action -> Tables.alter(subject, action)).toList();
  }

  /** YDB 25.1 takes a family, if there is one, only right after the type. */
  static String definition(TableColumn column, String family) {
    return Yql.name(column.name())
        + " "
        + spelling(column)
        + (family.isEmpty() ? "" : " FAMILY " + Yql.name(family))
        + (column.notNull() ? " NOT NULL" : "")
        + column.defaultValue().map(literal -> " DEFAULT " + literal.yql()).orElse("");
  }

  /** The type as a statement writes it. */
  public static String spelling(TableColumn column) {
    return column
        .type()
        .kind()
        .serial()
        .filter(_ -> column.sequence().isPresent())
        .orElse(column.type().toString());
  }

  @Override
  public Hazard hazard(Change<TableColumn> change) {
    return switch (change) {
      case Change.Create<TableColumn> _ -> Hazard.additive("adds a column");
      case Change.Alter<TableColumn> _ -> Hazard.behavioral("changes what new rows may hold");
      case Change.Drop<TableColumn> _ -> Hazard.destructive("the column's values are lost");
    };
  }
}
