package ptahydb.workbench.rules;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static ptahydb.wire.ModelComparison.Placement.FACETS;
import static ptahydb.wire.ValueInput.Representation.CHANGE;
import static ptahydb.wire.ValueInput.Representation.DESIRED;
import static ptahydb.wire.ValueInput.Representation.OBSERVED;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ptahydb.wire.ModelComparison;
import ptahydb.wire.ValueInput.Representation;
import ptahydb.workbench.rules.Identities.RecordKey;
import ptahydb.workbench.rules.Identities.SubjectKey;

/** CompareModels. */
final class ComparisonRules {
  private final Target target;
  private final Field request;
  private final Field service;
  private final boolean comparesFacets;
  private final Set<String> kinds;

  ComparisonRules(Target target) {
    this.target = target;
    this.request = target.message();
    this.service = target.service("comparisons", request.at("comparison_id"));
    this.comparesFacets = service.at("placement").holds(FACETS);
    this.kinds = request.present("kinds").names("kinds");
  }

  void request() {
    Identities.namingContext(request);
    ofService(request.each("kinds"), "kinds");
    state(request.at("desired"), DESIRED);
    state(request.at("current"), OBSERVED);
    Identities.identities(request, "parents.subject");
    for (Field parent : request.each("parents")) {
      parent.must(parent.has("desired") || parent.has("current"), "must exist on some side");
    }
    if (comparesFacets) {
      facetContext();
    } else {
      objectContext();
      otherServicesModels();
    }
  }

  void reply(Field reply) {
    state(reply.present("complete").at("desired"), DESIRED);
    List<Field> changes = reply.each("changes");
    ValueRules.batch(target, reply.each("changes.value"), CHANGE);
    ofService(reply.each("changes.value.value.kind"), "change_kinds");
    Field.distinct(changes, Identities::recordKey);
    if (comparesFacets) {
      StateRules.ownedBy(changes, service.texts("owner_kinds"));
    }
    reply.all(Syntax.LINE, "undecided.reason");

    Map<RecordKey, Field> excluded = exclusions(request);
    Map<RecordKey, Field> stillExcluded = exclusions(reply);
    reply
        .at("desired.records")
        .must(
            excluded.keySet().equals(stillExcluded.keySet()),
            "must exclude the facets that the request excludes, and no others");
    excluded.forEach((key, record) -> stillExcluded.getOrDefault(key, record).echoes(record));
    List<Field> findings = new ArrayList<>(changes);
    findings.addAll(reply.each("undecided"));
    for (Field finding : findings) {
      finding.at("kind").among(kinds, "one of the request's kinds");
    }
    for (Field finding : findings) {
      // A whole kind of objects may be undecided; a facet always has its owner.
      if (comparesFacets || finding.has("subject")) {
        finding.must(
            !excluded.containsKey(Identities.recordKey(finding)),
            "must not be about an excluded facet");
      }
    }
    counts(reply);
    resolvedRequests(reply);
  }

  private void state(Field state, Representation representation) {
    if (comparesFacets) {
      StateRules.facets(target, state, representation, kinds);
      StateRules.ownedBy(state.each("records"), service.texts("owner_kinds"));
    } else {
      StateRules.objects(target, state, representation, kinds);
    }
  }

  private void facetContext() {
    request.absent(
        "in a facet comparison",
        "current_context",
        "database_path",
        "declared_columns",
        "declared_facets",
        "declared_objects",
        "declared_relations",
        "declared_roles",
        "exclusions",
        "requests",
        "required");
    StateRules.ownedBy(request.each("parents"), service.texts("owner_kinds"));
    for (String side : List.of("desired_constraints", "current_constraints")) {
      for (Field constraint : request.each(side)) {
        Identities.identity(constraint.at("subject"));
        constraint.present("type").names("columns");
      }
    }
  }

  private void objectContext() {
    request.absent("in an object comparison", "desired_constraints", "current_constraints");
    for (String list : List.of("declared_relations", "declared_roles", "required")) {
      Identities.identities(request, list);
    }
    for (Field kind : request.each("declared_relations.kind")) {
      if (!kind.holds("table") || !target.negotiated("models.declared-relations")) {
        kind.is("view", "materialized view");
      }
    }
    for (Field column : request.each("declared_columns")) {
      Identities.identity(column.present("name", "type").at("table"));
    }
    target.needsOffer("planning.policy", request, "requests.written");
    ofService(request.each("requests.action"), "actions");
    for (Field asked : request.each("requests")) {
      if (asked.has("written")) {
        asked.all(Syntax.SHORT_LINE, "written").absent("in a written request", "subject");
      } else {
        Identities.identity(asked.at("subject"));
      }
    }
  }

  private void otherServicesModels() {
    target.needs("models.declared-objects", request, "declared_objects");
    Identities.identities(request, "declared_objects");
    ofService(request.each("declared_objects.kind"), "declared_kinds");

    target.needs("models.declared-facets", request, "declared_facets");
    List<String> facetKinds = service.texts("declared_facet_kinds");
    List<Field> facets = new ArrayList<>(request.each("declared_facets"));
    facets.forEach(facet -> facet.present("value"));
    StateRules.records(target, facets, DESIRED, facetKinds);

    target.needs("models.current-context", request, "current_context");
    for (Field context : request.given("current_context")) {
      List<String> read = new ArrayList<>(service.texts("declared_kinds"));
      read.addAll(facetKinds);
      context.must(!read.isEmpty(), "must not be set for a service that reads no other kind");
      StateRules.objects(target, context, OBSERVED, read);
      facets.addAll(context.each("records"));
    }
    Map<String, ModelComparison> facetServices = ServiceRules.compared(target, FACETS);
    for (Field facet : facets) {
      ModelComparison owner = facetServices.get(facet.text("kind"));
      if (owner != null) {
        StateRules.ownedBy(List.of(facet), owner.getOwnerKindsList());
      }
    }
  }

  private void counts(Field reply) {
    target.needs("models.compare-counts", reply, "counts");
    ofService(reply.each("counts.kind"), "change_kinds");
    Map<String, Long> changesByKind =
        reply.texts("changes.value.value.kind").stream().collect(groupingBy(k -> k, counting()));
    for (Field count : reply.uniqueBy("counts", "kind")) {
      long changes = changesByKind.getOrDefault(count.text("kind"), 0L);
      long addedOrRemoved = count.number("added") + count.number("removed");
      count.must(
          addedOrRemoved <= changes && changes <= addedOrRemoved + count.number("matched"),
          "must agree with the " + changes + " changes of its kind");
    }
  }

  private void resolvedRequests(Field reply) {
    if (!reply.has("resolved_requests")) {
      return;
    }
    List<Field> asked = request.each("requests");
    Set<SubjectKey> desired =
        request.each("desired.records.subject").stream().map(Identities::identity).collect(toSet());
    for (Field resolved : reply.uniqueBy("resolved_requests", "request")) {
      resolved.must(
          resolved.pick("request", asked).has("written"), "must answer a written request");
      Field subject = resolved.at("subject");
      subject.must(desired.contains(Identities.identity(subject)), "must be a desired object");
    }
  }

  private void ofService(List<Field> names, String list) {
    List<String> allowed = service.texts(list);
    names.forEach(name -> name.among(allowed, "one of the service's " + list));
  }

  private static Map<RecordKey, Field> exclusions(Field message) {
    return Field.distinct(
        message.each("desired.records").stream().filter(record -> !record.has("value")).toList(),
        Identities::recordKey);
  }
}
