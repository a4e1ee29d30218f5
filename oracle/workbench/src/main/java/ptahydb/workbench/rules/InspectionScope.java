package ptahydb.workbench.rules;

import static ptahydb.wire.ModelKnowledge.State.UNINSPECTED;
import static ptahydb.wire.ModelKnowledge.State.UNREPRESENTABLE;
import static ptahydb.workbench.rules.CoverageRules.QUALIFIERS;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The namespaces that a filtered read binds its selectors to, and stays within. */
final class InspectionScope {
  private static final String OUTSIDE = "must lie inside the requested scope";

  /** Database, catalog and schema, each empty for "any", and then the path. */
  private record Place(List<Optional<String>> qualifiers, List<String> path) {
    static Place ofNamespace(Field namespace) {
      return new Place(
          QUALIFIERS.stream()
              .map(namespace::at)
              .map(part -> Optional.of(part).filter(Field::isSet).map(p -> p.text("normalized")))
              .toList(),
          namespace.texts("path_prefix.normalized"));
    }

    static Place ofObject(Field reference) {
      return new Place(
          QUALIFIERS.stream().map(reference::text).map(Optional::of).toList(),
          reference.texts("path"));
    }

    boolean isRootOfDatabase() {
      return qualifiers.getFirst().filter(Syntax.TRIMMED::accepts).isPresent()
          && qualifiers.stream().skip(1).allMatch(Optional.of("")::equals)
          && path.isEmpty();
    }
  }

  private final Set<Place> bound = new HashSet<>();

  InspectionScope(Field request, Field schema) {
    schema
        .atMost(CoverageRules.MAX_REGIONS, "scope_bindings.namespaces")
        .at("scope_bindings")
        .answers(request.each("schemas"), (binding, asked) -> binding.at("selector").echoes(asked));
    for (Field namespace : schema.each("scope_bindings.namespaces")) {
      CoverageRules.namespace(namespace);
      bound.add(Place.ofNamespace(namespace));
    }
  }

  boolean holds(Field reference) {
    return holds(Place.ofObject(reference));
  }

  void encloses(Target target, Field schema) {
    schema.absent(
        "in a filtered read", "dispositions", "coverage.kinds.regions.scope.schema_subtree");
    for (String path :
        List.of(
            "tables.normalized_identity",
            "reserved_objects.normalized_object",
            "unread_tables.table")) {
      schema.each(path).forEach(reference -> reference.must(holds(reference), OUTSIDE));
    }
    // Objects of a database kind belong to no directory, so they stand beside any scope.
    List<String> databaseKinds =
        target.negotiated("schema.database-kinds")
            ? target.engine().getDatabaseKindsList()
            : List.of();
    for (Field record : schema.each("coverage.subjects")) {
      boolean beside =
          databaseKinds.contains(record.text("kind"))
              && namedAtDatabase(record, "subject")
              && namedAtDatabase(record, "normalized_subject");
      record.must(beside || holds(record.at("normalized_subject")), OUTSIDE);
    }
    for (Field kind : schema.each("coverage.kinds")) {
      kind.at("knowledge.state").is(UNINSPECTED, UNREPRESENTABLE);
      boolean databaseKind = databaseKinds.contains(kind.text("model.kind"));
      for (Field region : kind.each("regions.scope")) {
        Place place = Place.ofNamespace(region);
        region.must((databaseKind && place.isRootOfDatabase()) || holds(place), OUTSIDE);
      }
    }
  }

  private static boolean namedAtDatabase(Field record, String name) {
    Field subject = record.at(name);
    return subject.at("kind").holds(record.text("kind"))
        && !subject.has("overload")
        && Place.ofObject(subject).isRootOfDatabase();
  }

  /** Looks up every wider place, which are few, rather than scanning thousands of bound ones. */
  private boolean holds(Place place) {
    for (int wildcards = 0; wildcards < 1 << QUALIFIERS.size(); wildcards++) {
      List<Optional<String>> wider = new ArrayList<>(place.qualifiers());
      for (int i = 0; i < wider.size(); i++) {
        if ((wildcards & (1 << i)) != 0) {
          wider.set(i, Optional.empty());
        }
      }
      for (int length = 0; length <= place.path().size(); length++) {
        if (bound.contains(new Place(wider, place.path().subList(0, length)))) {
          return true;
        }
      }
    }
    return false;
  }
}
