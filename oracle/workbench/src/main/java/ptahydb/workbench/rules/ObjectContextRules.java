package ptahydb.workbench.rules;

import static java.util.stream.Collectors.toSet;
import static ptahydb.wire.ValueInput.Representation.DESIRED;
import static ptahydb.wire.ValueInput.Representation.OBSERVED;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import ptahydb.wire.ComparisonIdentity;
import ptahydb.wire.ComparisonPart;
import ptahydb.wire.Reference;
import ptahydb.wire.ValueInput.Representation;
import ptahydb.workbench.rules.Identities.SubjectKey;

/** The standalone objects that a planning service assesses whether or not they changed. */
final class ObjectContextRules {
  private ObjectContextRules() {}

  static void check(Target target, Field request, Field service) {
    request.keeps(service, "context_kinds");
    if (!service.has("context_kinds")) {
      request.absent(
          "for a service without context kinds",
          "desired_objects",
          "current_objects",
          "changed_subjects",
          "context_inventory");
      return;
    }
    target.needs("planning.object-context", request, "context_kinds");
    state(target, request.at("desired_objects"), DESIRED);
    state(target, request.at("current_objects"), OBSERVED);

    SortedMap<SubjectKey, Field> captured = captured(request);
    Set<Object> spellings = captured.values().stream().map(Field::value).collect(toSet());
    Map<SubjectKey, Field> changed = Identities.identities(request, "changed_subjects");
    changed.values().forEach(subject -> subject.among(spellings, "a captured object"));
    List<SubjectKey> order = List.copyOf(changed.keySet());
    request
        .at("changed_subjects")
        .must(order.equals(order.stream().sorted(Identities.ORDER).toList()), "must be sorted");

    target.needs("planning.context-inventory", request, "context_inventory");
    request.ifGiven("context_inventory", inventory -> state(target, inventory, OBSERVED));
    List<String> kinds = service.texts("context_kinds");
    for (Field record : request.each("context_inventory.records")) {
      record.at("kind").among(kinds, "one of the service's context kinds");
      record.must(
          !captured.containsKey(Identities.identity(record.at("subject"))),
          "must not repeat a captured object");
    }
  }

  /** The subjects that need a receipt, in the order of their receipts. */
  static List<Field> assessed(Field request) {
    List<String> kinds = request.texts("context_kinds");
    return captured(request).values().stream()
        .filter(subject -> kinds.contains(subject.text("kind")))
        .toList();
  }

  /**
   * A record's subject and its value's owner are one standalone object.
   *
   * @param database what the owner of a value that was read may add to the subject; empty if
   *     nothing
   */
  static void ownsItsValue(Target target, Field record, String database) {
    record.at("subject").keeps(record, "kind");
    ComparisonIdentity subject = record.at("subject").as(ComparisonIdentity.class);
    Field owner = record.at("value.value.owner");
    Field normalizedOwner = record.at("value.normalized_owner");
    Reference.Builder source = Identities.asReference(target, subject, ComparisonPart::getSource);
    Reference.Builder normalized =
        Identities.asReference(target, subject, ComparisonPart::getNormalized);
    if (!database.isEmpty() && owner.has("database")) {
      source.setDatabase(database);
      normalized.setDatabase(database);
    }
    if (subject.getSchema().getDefaulted()) {
      Field request = target.message();
      String defaultSchema = request.text("identifiers.default_schema");
      omitDefault(source, owner, defaultSchema);
      omitDefault(
          normalized, normalizedOwner, Identities.fold(request, "table_names", defaultSchema));
    }
    Identities.sameObject(owner, source.build(), "the record's subject");
    Identities.sameObject(normalizedOwner, normalized.build(), "the record's subject");
  }

  private static void omitDefault(Reference.Builder subject, Field owner, String defaultSchema) {
    if (!owner.has("schema") && subject.getSchema().equals(defaultSchema)) {
      subject.clearSchema();
    }
  }

  private static void state(Target target, Field state, Representation representation) {
    StateRules.objects(target, state, representation, target.models(representation).keySet());
    Field database = target.message().at("database_path");
    for (Field record : state.each("records")) {
      record.ifGiven("value.value.context", context -> context.at("database").echoes(database));
      ownsItsValue(target, record, record.has("subject.database") ? "" : database.text());
    }
  }

  /** Every standalone subject of the request, each in the first spelling that it has. */
  private static SortedMap<SubjectKey, Field> captured(Field request) {
    SortedMap<SubjectKey, Field> subjects = new TreeMap<>(Identities.ORDER);
    for (String side : List.of("desired_objects", "current_objects")) {
      for (String list : List.of("records", "coverage.subjects")) {
        for (Field entry : request.at(side).each(list)) {
          if (entry.at("subject.kind").holds(entry.text("kind"))) {
            subjects.putIfAbsent(Identities.identity(entry.at("subject")), entry.at("subject"));
          }
        }
      }
    }
    return subjects;
  }
}
