package ptahydb.workbench.rules;

import static ptahydb.wire.ColumnAspect.COLUMN_DEFAULT;
import static ptahydb.wire.ColumnAspect.COLUMN_NULLABILITY;
import static ptahydb.wire.ColumnAspect.COLUMN_SEQUENCE;
import static ptahydb.wire.ColumnAspect.COLUMN_TYPE;
import static ptahydb.workbench.rules.Syntax.LINE;

import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.wire.ColumnDefaultReceipt;
import ptahydb.wire.ColumnDifference.Relation;
import ptahydb.wire.ComparisonPart;

/** CompareColumns and ReadColumnDefaults. */
final class ColumnRules {
  private ColumnRules() {}

  static void compareRequest(Target target, Field request) {
    CapturedTables.declarations(target, request, "desired");
    Identities.identities(request, "tables.current_subject");
    for (Field table : request.each("tables")) {
      Field current = table.present("current").at("current");
      CapturedTables.observed(target, current);
      CapturedTables.names(request, table.at("current_subject"), current);
      side(request, table, "subject", "desired_column");
      side(request, table, "current_subject", "current_column");

      Set<String> declared = table.names("desired.columns.name");
      Map<String, Field> held = Field.distinct(current.each("columns"), one -> one.text("name"));
      for (Field pair : table.each("pairs")) {
        pair.present("aspects").at("desired_column").among(declared, "a declared column");
        Field column = pair.at("current_column").lookUp(held, "a column the table holds");
        for (Field aspect : Field.distinct(pair.each("aspects"), Field::value).values()) {
          aspect.is(COLUMN_TYPE, COLUMN_DEFAULT, COLUMN_NULLABILITY, COLUMN_SEQUENCE);
          if (aspect.holds(COLUMN_TYPE)) {
            typed(column);
          } else if (aspect.holds(COLUMN_NULLABILITY)) {
            nullabilityKnown(column);
          }
        }
      }
    }
  }

  static void compareReply(Target target, Field reply) {
    reply
        .present("complete")
        .at("tables")
        .answers(
            target.message().each("tables"),
            (table, input) ->
                sameSubjects(table, input)
                    .at("columns")
                    .answers(input.each("pairs"), ColumnRules::comparedColumn));
  }

  static void defaultsRequest(Field request) {
    Identities.namingContext(request);
    Identities.identities(request, "columns.subject");
    for (Field input : request.each("columns")) {
      columnIdentity(request, input.at("subject"), input.at("column.name"));
    }
  }

  static void defaultsReply(Target target, Field reply) {
    reply
        .present("complete")
        .at("columns")
        .answers(target.message().each("columns"), ColumnRules::defaultReceipt);
  }

  static void typed(Field column) {
    column.must(
        Stream.of("data_type", "formatted_type", "column_type", "udt_name").anyMatch(column::has),
        "must state a type");
  }

  static void nullabilityKnown(Field column) {
    column.at("is_nullable").is("YES", "NO");
  }

  /** One side's table identity, and the identities of its paired columns below it. */
  private static void side(Field request, Field table, String subject, String columnName) {
    Field parent = table.at(subject).absent("on a table", "parent", "signature");
    parent.at("kind").is("table");
    folded(request, parent.at("schema"), "table_names");
    folded(request, parent.at("name"), "table_names");
    Identities.identities(table, "pairs." + subject);
    for (Field pair : table.each("pairs")) {
      Field column = pair.at(subject).keeps(parent, "database", "catalog", "schema", "path");
      column.at("parent").echoes(parent.at("name"));
      columnIdentity(request, column, pair.at(columnName));
    }
  }

  private static void columnIdentity(Field request, Field column, Field name) {
    column.present("parent.source").absent("on a column", "signature").at("kind").is("column");
    column.at("name.source").echoes(name);
    folded(request, column.at("schema"), "table_names");
    folded(request, column.at("parent"), "table_names");
    folded(request, column.at("name"), "column_names");
  }

  private static void folded(Field request, Field part, String rule) {
    ComparisonPart spellings = part.as(ComparisonPart.class);
    part.must(
        spellings.getNormalized().equals(Identities.fold(request, rule, spellings.getSource())),
        "must be normalized by the identifier rules");
  }

  private static Field sameSubjects(Field receipt, Field input) {
    return receipt.keeps(input, "subject", "current_subject");
  }

  private static void comparedColumn(Field column, Field pair) {
    sameSubjects(column, pair).at("aspects").answers(pair.each("aspects"), ColumnRules::aspect);
  }

  private static void aspect(Field receipt, Field aspect) {
    receipt.at("aspect").echoes(aspect);
    if (aspect.holds(COLUMN_NULLABILITY)) {
      receipt.present("nullability.nullable");
    } else if (aspect.holds(COLUMN_SEQUENCE)) {
      receipt.present("sequence").specified("sequence.changes.attribute");
      for (Field change : receipt.uniqueBy("sequence.changes", "attribute")) {
        change.must(!change.at("current").holds(change.text("desired")), "must be a difference");
      }
    } else {
      Field difference = receipt.at("difference").specified("relation");
      if (aspect.holds(COLUMN_TYPE) && difference.at("relation").holds(Relation.CHANGED)) {
        difference.all(LINE, "current", "desired");
      }
    }
  }

  private static void defaultReceipt(Field receipt, Field input) {
    Field kind = receipt.keeps(input, "subject").specified("kind").at("kind");
    Field held = input.at("column.default_expression");
    kind.must(
        kind.holds(ColumnDefaultReceipt.Kind.ABSENT) != held.isSet(),
        "must be ABSENT exactly when the column has no default");
    if (!held.isSet()) {
      receipt.absent("for an absent default", "value");
    } else if (kind.holds(ColumnDefaultReceipt.Kind.EXPRESSION)) {
      held.matches(LINE);
      receipt.all(LINE, "value");
    }
  }
}
