package ptahydb.workbench.rules;

import static ptahydb.wire.ModelKnowledge.State.COMPLETE;
import static ptahydb.wire.ModelKnowledge.State.UNREPRESENTABLE;
import static ptahydb.wire.ValueInput.Representation.OBSERVED;
import static ptahydb.workbench.rules.Syntax.TRIMMED;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.wire.Disposition;
import ptahydb.wire.Reference;
import ptahydb.wire.ReservedObject.Purpose;
import ptahydb.workbench.rules.Identities.ValueKey;

/** Inspect: the values of a read, its coverage, and the names that it sets aside. */
final class InspectionRules {
  private static final int MAX_SET_ASIDE = 4096;

  private InspectionRules() {}

  static void request(Field request) {
    request.atMost(CoverageRules.MAX_REGIONS, "schemas").names("schemas");
  }

  /** Checks a read and returns the subject records of its coverage. */
  static Map<ValueKey, Field> reply(Target target, Field request, Field schema) {
    schema.present("complete", "coverage");
    target.needs("schema.common-objects", schema, "common_objects");
    CommonObjectRules.observed(target, schema.at("common_objects"));
    target.needs("schema.not-described", schema, "not_described");
    for (Field state : schema.each("dispositions.state")) {
      state.is(Disposition.State.MODELED, Disposition.State.NORMALIZED);
    }
    InspectedTables.check(target, schema);
    schema.each("native_objects").forEach(ValueRules::standalone);
    Map<ValueKey, Field> subjects =
        coveredValues(
            target,
            schema,
            "native_objects",
            "tables.facets",
            "tables.columns.facets",
            "tables.indexes.facets");
    setAside(target, schema, subjects);

    InspectionScope scope = new InspectionScope(request, schema);
    if (request.has("schemas")) {
      scope.encloses(target, schema);
    } else {
      schema.absent("in a read of everything", "planning_context");
    }
    target.needs("planning.context-inventory", schema, "planning_context");
    schema.ifGiven("planning_context", inventory -> planningContext(target, inventory, scope));
    return subjects;
  }

  private static Map<ValueKey, Field> coveredValues(Target target, Field holder, String... paths) {
    Map<ValueKey, Field> subjects = CoverageRules.ofModels(target, holder.at("coverage"), OBSERVED);
    List<Field> values = Stream.of(paths).flatMap(path -> holder.each(path).stream()).toList();
    for (Field envelope : values) {
      ValueRules.envelope(target, envelope, OBSERVED);
      CoverageRules.recordOf(envelope, subjects).at("knowledge.state").is(COMPLETE);
    }
    Field.distinct(values, envelope -> Identities.valueKey(envelope, "kind", "owner"));
    return subjects;
  }

  private static void planningContext(Target target, Field inventory, InspectionScope scope) {
    coveredValues(target, inventory, "objects");
    List<String> assessed =
        target.engine().getPlanningList().stream()
            .flatMap(service -> service.getContextKindsList().stream())
            .toList();
    for (Field kind : inventory.each("coverage.kinds.model.kind")) {
      kind.among(assessed, "a context kind of a planning service");
    }
    for (Field object : inventory.each("objects")) {
      ValueRules.standalone(object);
      object.must(!scope.holds(object.at("owner")), "must lie outside the requested scope");
    }
  }

  /** Reserved names and unread tables: each is set aside once, and is not described too. */
  private static void setAside(Target target, Field schema, Map<ValueKey, Field> subjects) {
    schema.atMost(MAX_SET_ASIDE, "reserved_objects.conflict_kinds");
    Set<Reference> sources = new HashSet<>();
    Set<Reference> normalized = new HashSet<>();
    for (Field reserved : schema.each("reserved_objects")) {
      reservation(target, reserved);
      for (Field kind : reserved.each("conflict_kinds")) {
        Reference source = ofKind(reserved.at("object"), kind);
        Reference folded = ofKind(reserved.at("normalized_object"), kind);
        kind.must(sources.add(source) && normalized.add(folded), "must reserve a name only once");
        if (kind.holds("table")) {
          reserved.absent(
              "on a table", "object.catalog", "object.path", "normalized_object.catalog");
        } else {
          Field record = subjects.get(new ValueKey(kind.text(), source));
          kind.must(
              record != null && Identities.bare(record.at("normalized_subject")).equals(folded),
              "must have a subject record in the coverage");
        }
      }
    }
    for (Field record : subjects.values()) {
      if (normalized.contains(Identities.bare(record.at("normalized_subject")))) {
        record.at("knowledge.state").is(UNREPRESENTABLE);
      }
    }

    target.needs("schema.unread-tables", schema, "unread_tables");
    for (Field unread : schema.atMost(MAX_SET_ASIDE, "unread_tables").each("unread_tables")) {
      Field table = storageName(target, InspectedTables.identity(target, unread.at("table")));
      table.must(sources.add(Identities.bare(table)), "must not be reserved or listed before");
      ReasonRules.reason(unread.at("diagnostic"));
    }
    notAmong(sources, schema.each("tables.identity"));
    notAmong(sources, schema.each("native_objects.owner"));
    notAmong(normalized, schema.each("tables.normalized_identity"));
  }

  private static void reservation(Target target, Field reserved) {
    Field object = storageName(target, reserved.at("object"));
    storageName(target, reserved.at("normalized_object"))
        .keeps(object, "kind")
        .at("path")
        .answers(object.each("path"), (_, _) -> {});
    object.at("kind").among(reserved.texts("conflict_kinds"), "one of the conflict kinds");
    for (Field kind : reserved.each("conflict_kinds")) {
      kind.matches(TRIMMED).must(!kind.holds("column"), "must not be column");
    }
    Field purpose = reserved.specified("purpose").at("purpose");
    if (purpose.holds(Purpose.SEEDS)) {
      target.needs("schema.reserved-seeds", reserved, "purpose");
    } else if (purpose.holds(Purpose.REPEATABLE)) {
      target.needs("schema.reserved-repeatable-record", reserved, "purpose");
    }
  }

  private static Field storageName(Target target, Field reference) {
    return Identities.reference(target, reference)
        .absent("on storage", "overload")
        .optional(TRIMMED, "database", "catalog", "schema", "path", "kind", "name");
  }

  private static Reference ofKind(Field reference, Field kind) {
    return Identities.bare(reference).toBuilder().setKind(kind.text()).build();
  }

  private static void notAmong(Set<Reference> setAside, List<Field> described) {
    for (Field name : described) {
      name.must(!setAside.contains(Identities.bare(name)), "must not be reserved or unread too");
    }
  }
}
