package ptahydb.workbench.rules;

import static ptahydb.wire.PlanningEffect.Action.ALTER;
import static ptahydb.wire.PlanningEffect.Action.CREATE;
import static ptahydb.wire.PlanningEffect.Action.DROP;
import static ptahydb.wire.PlanningEffect.Action.READ;
import static ptahydb.wire.ValueInput.Representation.CHANGE;
import static ptahydb.wire.ValueInput.Representation.DESIRED;
import static ptahydb.workbench.rules.Syntax.LINE;

import java.util.List;
import java.util.Map;
import ptahydb.wire.PlanningTable;
import ptahydb.workbench.rules.Identities.RecordKey;
import ptahydb.workbench.rules.Identities.SubjectKey;

/** What the host sends to PlanFeatures and PlanDeclarations. */
final class PlanningRequestRules {
  private PlanningRequestRules() {}

  static void features(Target target, Field request) {
    Field service = target.service("planning", request.at("planning_id"));
    Identities.namingContext(request);
    target.needs("schema.common-objects", request, "desired_common", "current_common");
    request.ifGiven("desired_common", declared -> CommonObjectRules.declared(target, declared));
    request.ifGiven("current_common", observed -> CommonObjectRules.observed(target, observed));
    types(request, "desired_types");
    types(request, "current_types");
    request.ifGiven("policy", policy -> policy(target, policy));

    changes(target, request, service);

    if (request.given("tables.action").isEmpty()) {
      request.absent("when no table has an action", "parent_kinds");
    } else {
      request.keeps(service, "parent_kinds");
    }
    request.each("tables").forEach(table -> table(target, table, service.has("tables")));
    commonSteps(target, request);
    ObjectContextRules.check(target, request, service);
  }

  static void declarations(Target target, Field request) {
    Field service = target.service("declarations", request.at("declaration_id"));
    CapturedTables.declarations(target, request, "declaration");
    types(request, "types");
    commonSteps(target, request);
    List<Field> objects = request.each("objects");
    objects.forEach(object -> object.present("value"));
    StateRules.records(target, objects, DESIRED, service.texts("kinds"));
    for (Field object : objects) {
      String database =
          object.has("subject.database.source") ? "" : object.text("value.value.context.database");
      ObjectContextRules.ownsItsValue(target, object, database);
    }
  }

  /** The changes that a request hands to a service. */
  static void changes(Target target, Field request, Field service) {
    List<String> changeKinds = service.texts("change_kinds");
    ValueRules.batch(target, request.each("changes.value"), CHANGE);
    Field.distinct(
        request.each("changes"),
        change ->
            new RecordKey(
                change.at("value.value.kind").among(changeKinds, "a kind it plans").text(),
                Identities.identity(change.at("subject"))));
  }

  static void metadata(Field step) {
    step.all(LINE, "id.owner", "id.name")
        .present("metadata")
        .at("metadata")
        .specified("transaction", "placement", "impact", "effects.action");
    Identities.identities(step, "metadata.effects.subject");
  }

  /** The entry of the request's tables that a step names as its parent. */
  static Field parentOf(Field holder, Map<SubjectKey, Field> tables) {
    Field parent = holder.present("parent").at("parent");
    Field table = tables.get(Identities.identity(parent));
    if (table == null) {
      throw parent.violation("must be one of the request's tables");
    }
    return table;
  }

  private static void types(Field request, String list) {
    Identities.identities(request, list + ".identity");
    request.each(list).forEach(type -> type.names("references"));
  }

  private static void policy(Target target, Field policy) {
    policy.must(target.offers("planning.policy"), "must not be set without planning.policy");
    target.needsOffer("planning.statement-style", policy, "statement_style");
    policy.specified("statement_style").all(Syntax.SHORT_LINE, "table_rebuild_request");
    for (String list :
        List.of("concurrent_index_build_subjects", "concurrent_index_drop_subjects")) {
      Identities.identities(policy, list).values().forEach(index -> index.at("kind").is("index"));
    }
  }

  private static void table(Target target, Field table, boolean outlined) {
    switch (table.specified("action").as(PlanningTable.class).getAction()) {
      case CREATE -> table.present("desired").absent("on a new table", "current");
      case DROP -> table.present("current").absent("on a dropped table", "desired");
      case ALTER, REBUILD -> table.present("desired", "current");
      case CONTEXT, UNRECOGNIZED ->
          table.must(table.has("desired") || table.has("current"), "must exist on some side");
    }
    target.needs("planning.table-grants", table, "current_grants");
    AccessRules.tableGrants(table);
    if (outlined) {
      for (String side : List.of("desired", "current")) {
        table.ifGiven(side, state -> state.all(LINE, "name").only("in an outline", "name"));
      }
    } else {
      table.ifGiven("desired", desired -> CapturedTables.declared(target, desired));
      table.ifGiven("current", current -> CapturedTables.observed(target, current));
    }
  }

  private static void commonSteps(Target target, Field request) {
    Map<SubjectKey, Field> tables = CapturedTables.bySubject(request);
    target.needs("schema.common-objects", request, "common_steps.common_object");
    target.needs("planning.index-renames", request, "common_steps.renamed_index");
    for (Field step : request.uniqueBy("common_steps", "id")) {
      metadata(step);
      step.ifGiven("common_object", change -> CommonObjectRules.change(target, change));
      if (step.has("parent") || step.has("added_column") || step.has("renamed_index")) {
        Field table = parentOf(step, tables);
        step.ifGiven("added_column", column -> addedColumn(target, column));
        step.ifGiven("renamed_index", _ -> indexRename(step, table));
      }
    }
  }

  private static void addedColumn(Target target, Field column) {
    column.all(LINE, "name", "type");
    for (Field key : column.given("foreign_key")) {
      key.all(LINE, "table").must(key.has("column") || key.has("columns"), "must name a column");
      key.names("columns");
    }
    for (String facets : List.of("facets", "foreign_key.facets")) {
      StateRules.values(
          target, column.uniqueBy(facets, "kind"), DESIRED, target.models(DESIRED).keySet());
    }
  }

  private static void indexRename(Field step, Field table) {
    Field rename = step.absent("beside a rename", "added_column").at("renamed_index");
    rename
        .all(LINE, "from", "to")
        .must(!rename.at("to").holds(rename.text("from")), "must name two indexes")
        .must(
            table.defines("action") && table.at("action").holds(PlanningTable.Action.ALTER),
            "must be on a table that the request alters");
    rename.at("from").among(table.texts("current.indexes.name"), "an index the table holds");
    rename.at("to").among(table.texts("desired.indexes.name"), "an index the table declares");

    List<Field> effects = step.each("metadata.effects");
    step.at("metadata.effects")
        .must(
            effects.size() == 3
                && effects.getFirst().at("action").holds(READ)
                && Identities.identity(effects.getFirst().at("subject"))
                    .equals(Identities.identity(step.at("parent"))),
            "must read the table, drop one index and create the other");
    effects.get(1).at("action").is(DROP);
    effects.get(2).at("action").is(CREATE);
    indexOf(step.at("parent"), effects.get(1).at("subject"), rename.at("from"));
    indexOf(step.at("parent"), effects.get(2).at("subject"), rename.at("to"));
  }

  private static void indexOf(Field table, Field index, Field name) {
    index.keeps(table, "database.normalized", "schema.normalized").at("kind").is("index");
    index.at("name.source").echoes(name);
    index.ifGiven("parent.normalized", parent -> parent.echoes(table.at("name.normalized")));
  }
}
