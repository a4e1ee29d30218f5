package ptahydb.workbench.rules;

import static java.util.stream.Collectors.toSet;
import static ptahydb.wire.ModelKnowledge.State.ABSENT;
import static ptahydb.wire.ModelKnowledge.State.COMPLETE;
import static ptahydb.wire.ModelKnowledge.State.UNINSPECTED;
import static ptahydb.wire.ValueInput.Representation.DESIRED;
import static ptahydb.wire.ValueInput.Representation.OBSERVED;
import static ptahydb.workbench.rules.Syntax.LINE;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import ptahydb.wire.ValueInput.Representation;
import ptahydb.workbench.rules.Identities.RecordKey;

/** ValidateSchema, PrepareTables and ProjectTableCreations. */
final class PreparationRules {
  /** A column is not among them: its facets are neither resolved nor predicted. */
  private static final Set<String> FACET_OWNERS =
      Set.of("table", "index", "primary key", "constraint");

  private PreparationRules() {}

  static void validateRequest(Target target, Field request) {
    CapturedTables.declarations(target, request, "declaration");
    CapturedTables.namespaces(request);
    CapturedTables.features(target, request, DESIRED);
    target.needs("schema.common-objects", request, "common_objects");
    CommonObjectRules.declared(target, request.at("common_objects"));
    request.all(LINE, "enums.name", "not_described.kind", "dependencies.key");
    request.each("dependencies.value").forEach(dependencies -> dependencies.names("tables"));
  }

  static void validateReply(Field reply) {
    reply.present("complete").each("diagnostics").forEach(PreparationRules::diagnostic);
  }

  static Field diagnostic(Field diagnostic) {
    return diagnostic.specified("code").all(LINE, "kind", "message");
  }

  static void prepareRequest(Target target, Field request) {
    CapturedTables.declarations(target, request, "desired");
    for (Field table : request.each("tables")) {
      CoverageRules.ofOneObject(table.at("current_knowledge"), OBSERVED);
      if (table.at("current_knowledge.state").is(COMPLETE, ABSENT, UNINSPECTED).holds(COMPLETE)) {
        CapturedTables.observed(target, table.present("current").at("current"));
      } else {
        table.absent("unless the table is known to exist", "current");
      }
    }
  }

  static void prepareReply(Target target, Field reply) {
    target.needs("schema.index-methods", reply, "tables.indexes");
    target.needs("schema.index-nulls-order", reply, "tables.indexes.nulls");
    target.needs("schema.index-predicates", reply, "tables.indexes.condition");
    eachTable(
        target,
        reply,
        "desired",
        (table, input) -> {
          Map<RecordKey, Field> declared = declaredFacets(input.at("desired"));
          facets(target, table.each("resolved_facets"), DESIRED)
              .forEach((key, facet) -> {
                Field original = declared.get(key);
                if (original == null) {
                  throw facet.violation("must be a facet that the table declares");
                }
                replaces(facet, original);
              });
          if (target.negotiated("schema.index-methods")) {
            table
                .at("indexes")
                .answers(input.each("desired.indexes"), (index, own) -> index.keeps(own, "name"));
          }
        });
  }

  static void projectRequest(Target target, Field request) {
    CapturedTables.declarations(target, request, "declaration");
    for (Field table : request.each("tables")) {
      for (Field owner : Identities.identities(table, "facet_owners").values()) {
        if (owner.at("kind").among(FACET_OWNERS, "a kind that may own a facet").holds("table")) {
          owner.echoes(table.at("subject"));
        }
      }
      listedAsOwners(table, table.each("subject"));
      listedAsOwners(
          table,
          table.each("declaration.features.facets.records.subject").stream()
              .filter(subject -> FACET_OWNERS.contains(subject.text("kind")))
              .toList());
    }
  }

  static void projectReply(Target target, Field reply) {
    target.needsOffer("schema.columns", reply, "tables.columns");
    target.needsOffer("values.convert", reply, "tables.observed_facets");
    target.modelled(reply.each("tables.observed_facets.kind"), DESIRED);
    eachTable(
        target,
        reply,
        "declaration",
        (table, input) -> {
          predictedFacets(target, table.each("desired_facets"), DESIRED, input);
          predictedFacets(target, table.each("observed_facets"), OBSERVED, input);
          if (target.offers("schema.columns")) {
            table
                .at("columns")
                .answers(
                    input.each("declaration.columns"),
                    (column, declared) -> {
                      ColumnRules.typed(column.keeps(declared, "name"));
                      ColumnRules.nullabilityKnown(column);
                    });
          }
        });
  }

  private static void eachTable(
      Target target, Field reply, String declaration, BiConsumer<Field, Field> tableAndInput) {
    reply
        .present("complete")
        .at("tables")
        .answers(
            target.message().each("tables"),
            (table, input) -> {
              table.keeps(input, "subject");
              if (!table.names("column_primary_keys").isEmpty()) {
                table.present("column_primary_keys_prepared");
              }
              Set<String> columns = Set.copyOf(input.at(declaration).texts("columns.name"));
              table.each("column_primary_keys").forEach(k -> k.among(columns, "a declared column"));
              tableAndInput.accept(table, input);
            });
  }

  private static void predictedFacets(
      Target target, List<Field> facets, Representation representation, Field input) {
    listedAsOwners(input, facets.stream().map(facet -> facet.at("subject")).toList());
    Map<RecordKey, Field> declared = declaredFacets(input.at("declaration"));
    facets(target, facets, representation)
        .forEach((key, facet) -> replaces(facet, declared.getOrDefault(key, facet)));
  }

  private static Map<RecordKey, Field> facets(
      Target target, List<Field> facets, Representation representation) {
    facets.forEach(facet -> facet.present("value").absent("on a computed facet", "targets"));
    StateRules.ownedBy(facets, FACET_OWNERS);
    return StateRules.records(
        target, facets, representation, target.models(representation).keySet());
  }

  private static void replaces(Field facet, Field declared) {
    facet
        .must(declared.has("value"), "must not bring back an excluded facet")
        .keeps(declared, "subject", "value.value.owner", "value.normalized_owner");
  }

  private static Map<RecordKey, Field> declaredFacets(Field table) {
    return Field.distinct(table.each("features.facets.records"), Identities::recordKey);
  }

  private static void listedAsOwners(Field input, List<Field> subjects) {
    Set<Object> owners = input.each("facet_owners").stream().map(Field::value).collect(toSet());
    subjects.forEach(subject -> subject.among(owners, "one of the table's facet_owners"));
  }
}
