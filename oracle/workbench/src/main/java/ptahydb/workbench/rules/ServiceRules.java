package ptahydb.workbench.rules;

import static ptahydb.wire.ModelComparison.Placement.FACETS;
import static ptahydb.wire.ModelComparison.Placement.OBJECTS;
import static ptahydb.wire.ValueInput.Representation.CHANGE;
import static ptahydb.wire.ValueInput.Representation.DESIRED;
import static ptahydb.wire.ValueInput.Representation.OBSERVED;
import static ptahydb.wire.ValueInput.Representation.OPERATION;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ptahydb.wire.ModelComparison;
import ptahydb.wire.ValueInput.Representation;

/** The services that compare, plan, declare and reverse an engine's models. */
final class ServiceRules {
  private ServiceRules() {}

  static void check(Target target, Field engine) {
    for (String list : List.of("comparisons", "planning", "declarations", "reversals")) {
      engine.names(list + ".id", Syntax.NAME);
    }
    // Over the whole engine: each of these kinds belongs to one service.
    kinds(target, engine, "comparisons.kinds", DESIRED, OBSERVED);
    kinds(target, engine, "planning.change_kinds", CHANGE);
    kinds(target, engine, "planning.parent_kinds", DESIRED, OBSERVED);
    kinds(target, engine, "planning.context_kinds", DESIRED, OBSERVED);
    kinds(target, engine, "declarations.kinds", DESIRED);
    kinds(target, engine, "reversals.change_kinds", CHANGE);

    engine.each("comparisons").forEach(service -> comparison(target, service));
    engine.each("planning").forEach(service -> planning(target, service));
    Field.distinct(engine.given("planning.owns_tables"), Field::value);
    for (Field service : engine.each("declarations")) {
      kinds(target, service.present("kinds"), "operation_kinds", OPERATION);
    }
    engine.each("reversals").forEach(service -> service.present("change_kinds"));
  }

  /** The comparison of each kind that is compared in the given placement. */
  static Map<String, ModelComparison> compared(Target target, ModelComparison.Placement placement) {
    Map<String, ModelComparison> byKind = new HashMap<>();
    for (ModelComparison service : target.engine().getComparisonsList()) {
      if (service.getPlacement() == placement) {
        service.getKindsList().forEach(kind -> byKind.put(kind, service));
      }
    }
    return byKind;
  }

  private static void comparison(Target target, Field service) {
    kinds(target, service.present("kinds").specified("placement"), "change_kinds", CHANGE);
    List.of("owner_kinds", "actions", "declared_kinds", "declared_facet_kinds")
        .forEach(service::names);
    if (service.at("placement").holds(FACETS)) {
      service
          .present("owner_kinds")
          .absent("on a facet comparison", "actions", "declared_kinds", "declared_facet_kinds");
      return;
    }
    service.present("change_kinds").absent("on an object comparison", "owner_kinds");
    Map<String, ModelComparison> objects = compared(target, OBJECTS);
    service.texts("kinds").forEach(objects::remove);
    for (Field kind : service.each("declared_kinds")) {
      kind.among(objects.keySet(), "a kind of another object comparison");
    }
    Set<String> facets = compared(target, FACETS).keySet();
    for (Field kind : service.each("declared_facet_kinds")) {
      kind.among(facets, "a kind of a facet comparison");
    }
  }

  private static void planning(Target target, Field service) {
    kinds(target, service.specified("tables"), "operation_kinds", OPERATION);
    if (service.has("parent_kinds") || service.has("owns_tables")) {
      service.absent("to outlines on a service that plans tables", "tables");
    } else {
      service.must(
          service.has("change_kinds") || service.has("context_kinds"), "must plan some kind");
    }
    if (service.has("change_kinds")) {
      service.present("operation_kinds");
    }
  }

  private static void kinds(
      Target target, Field holder, String path, Representation... representations) {
    holder.names(path);
    target.modelled(holder.each(path), representations);
  }
}
