package ptahydb.workbench.rules;

import static ptahydb.wire.ValueInput.Representation.DESIRED;
import static ptahydb.wire.ValueInput.Representation.OBSERVED;
import static ptahydb.workbench.rules.Syntax.LINE;

import java.util.List;
import java.util.Map;
import java.util.Set;
import ptahydb.wire.ValueInput.Representation;
import ptahydb.workbench.rules.Identities.SubjectKey;

/** Declared and observed tables as the host sends them to the offline services. */
final class CapturedTables {
  private CapturedTables() {}

  /** The entries of a request's {@code tables}, each about another table. */
  static Map<SubjectKey, Field> bySubject(Field request) {
    request.each("tables.subject.kind").forEach(kind -> kind.is("table"));
    return Field.distinct(
        request.each("tables"), entry -> Identities.identity(entry.at("subject")));
  }

  /** A request whose every table entry holds, in the named field, its subject's declaration. */
  static void declarations(Target target, Field request, String name) {
    Identities.namingContext(request);
    for (Field entry : bySubject(request).values()) {
      Field table = entry.present(name).at(name);
      names(request, entry.at("subject"), table);
      declared(target, table);
    }
  }

  static void names(Field request, Field subject, Field table) {
    subject.at("name.source").echoes(table.at("name"));
    boolean defaulted =
        !table.has("schema") && subject.has("schema.defaulted") && subject.has("schema.source");
    subject
        .at("schema.source")
        .echoes(defaulted ? request.at("identifiers.default_schema") : table.at("schema"));
  }

  static void declared(Target target, Field table) {
    table.all(LINE, "columns.type", "enums.name");
    List.of("primary_key", "primary_key_include", "depends_on").forEach(table::names);
    eitherSide(target, table, DESIRED);
  }

  static void observed(Target target, Field table) {
    target.needs("schema.removal-blockers", table, "removal_blockers");
    table.ifGiven("indexes.managed_by", Identities::identity);
    eitherSide(target, table, OBSERVED);
  }

  static void features(Target target, Field holder, Representation representation) {
    Set<String> kinds = target.models(representation).keySet();
    StateRules.objects(target, holder.at("features.objects"), representation, kinds);
    StateRules.facets(target, holder.at("features.facets"), representation, kinds);
  }

  /** Directories or schemas that a source declares. */
  static void namespaces(Field holder) {
    Identities.identities(holder, "namespaces.subject");
    for (Field namespace : holder.all(LINE, "namespaces.name").each("namespaces")) {
      namespace.at("subject.kind").is("schema");
      namespace.at("subject.name.source").echoes(namespace.at("name"));
    }
  }

  private static void eitherSide(Target target, Field table, Representation representation) {
    table.all(LINE, "name", "constraints.type", "indexes.name").names("columns.name", LINE);
    table.names("triggers.name");
    for (String children : List.of("constraints", "indexes")) {
      table.each(children).forEach(child -> Identities.identities(child, "requires"));
    }
    features(target, table, representation);
  }
}
