package ptahydb.workbench.rules;

import static ptahydb.wire.ModelKnowledge.State.ABSENT;
import static ptahydb.wire.ModelKnowledge.State.COMPLETE;
import static ptahydb.wire.ModelKnowledge.State.UNINSPECTED;
import static ptahydb.wire.ModelKnowledge.State.UNREPRESENTABLE;
import static ptahydb.wire.ValueInput.Representation.OBSERVED;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.wire.ValueInput.Representation;
import ptahydb.workbench.rules.Identities.ValueKey;

/** What a source or a read claims to know, in the provider's form and in a comparison's. */
final class CoverageRules {
  static final int MAX_REGIONS = 4096;
  static final List<String> QUALIFIERS = List.of("database", "catalog", "schema");

  private CoverageRules() {}

  /** Checks a {@code ModelCoverage} and returns its subject records by kind and source name. */
  static Map<ValueKey, Field> ofModels(
      Target target, Field coverage, Representation representation) {
    coverage.at("representation").is(representation);
    Set<String> enrolled = coverage.names("kinds.model.kind");
    for (Field kind : coverage.each("kinds")) {
      target.describedModel(kind.at("model"), representation);
      ofManyObjects(kind.at("knowledge"));
      regions(target, kind);
      Field.distinct(kind.each("regions.scope"), CoverageRules::namespace);
    }
    for (Field subject : coverage.each("subjects")) {
      subject.at("kind").among(enrolled, "a kind of this coverage");
      Identities.reference(target, subject.at("normalized_subject"))
          .keeps(Identities.reference(target, subject.at("subject")), "kind");
      ofOneObject(subject.at("knowledge"), representation);
    }
    List<Field> subjects = coverage.each("subjects");
    Field.distinct(subjects, s -> Identities.valueKey(s, "kind", "normalized_subject"));
    return Field.distinct(subjects, s -> Identities.valueKey(s, "kind", "subject"));
  }

  /** The record that covers a value, out of those that {@link #ofModels} returned. */
  static Field recordOf(Field envelope, Map<ValueKey, Field> subjects) {
    Field record = subjects.get(Identities.valueKey(envelope, "kind", "owner"));
    if (record == null) {
      throw envelope.violation("must have a subject record in the coverage");
    }
    return record;
  }

  /** Checks a {@code ComparisonCoverage}, which may enroll only the given kinds. */
  static void ofComparison(
      Target target, Field coverage, Representation representation, Collection<String> kinds) {
    coverage.absent("once shared coverage is resolved", "kinds_key", "kinds_of");
    Set<String> enrolled = coverage.names("kinds.model.kind");
    for (Field kind : coverage.each("kinds")) {
      kind.at("model.kind").among(kinds, "a kind that this state may hold");
      kind.at("model.representation").is(representation);
      if (target.firstVisit(kind)) {
        target.describedModel(kind.atMost(256, "sources").at("model"), representation);
        kind.each("sources").forEach(source -> knowledgeSource(target, source));
      }
    }
    for (Field subject : coverage.each("subjects")) {
      subject.at("kind").among(enrolled, "a kind of this coverage");
      subject.names("targets");
      ofOneObject(subject.at("knowledge"), representation);
    }
    Field.distinct(coverage.each("subjects"), Identities::recordKey);
  }

  /** Checks a {@code ModelNamespace} and returns what tells it from others. */
  static List<Object> namespace(Field scope) {
    bounded(scope, QUALIFIERS, "path_prefix");
    // An absent qualifier matches everything, an empty one only the empty name.
    List<String> qualifiers =
        QUALIFIERS.stream()
            .map(scope::at)
            .map(part -> part.isSet() ? "=" + part.text("normalized") : "*")
            .toList();
    return List.of(qualifiers, scope.texts("path_prefix.normalized"), scope.has("schema_subtree"));
  }

  static void ofOneObject(Field knowledge, Representation representation) {
    Field state = knowledge.specified("state").at("state");
    if (representation == OBSERVED) {
      state.is(COMPLETE, ABSENT, UNINSPECTED, UNREPRESENTABLE);
    }
    if (state.holds(UNINSPECTED, UNREPRESENTABLE)) {
      knowledge.all(Syntax.NOT_BLANK, "reason");
    }
  }

  private static void ofManyObjects(Field knowledge) {
    knowledge.at("state").is(COMPLETE, UNINSPECTED, UNREPRESENTABLE);
    ofOneObject(knowledge, OBSERVED);
  }

  private static void knowledgeSource(Target target, Field source) {
    ofManyObjects(source.at("outside"));
    regions(target, source);
    if (!target.message().has("identifiers.rules.schema_separator")) {
      source.absent("without a schema separator", "regions.scope.schema_subtree");
    }
    for (Field scope : source.each("regions.scope")) {
      List<String> parts = List.of("database", "catalog", "schema", "parent");
      bounded(scope, parts, "path_prefix", "path_exact", "targets", "subject_kinds");
      scope.names("targets");
      scope.names("subject_kinds");
    }
  }

  private static void regions(Target target, Field holder) {
    holder.atMost(MAX_REGIONS, "regions");
    target.needsOffer("schema.subtree-coverage", holder, "regions.scope.schema_subtree");
    for (Field region : holder.each("regions")) {
      ofManyObjects(region.at("knowledge"));
      if (region.has("scope.schema_subtree")) {
        region.present("scope.schema");
      }
    }
  }

  private static void bounded(Field scope, List<String> parts, String... otherBounds) {
    scope.must(
        Stream.concat(parts.stream(), Stream.of(otherBounds)).anyMatch(scope::has),
        "must have a boundary");
    parts.forEach(part -> Identities.spelledBothWays(scope.at(part)));
    Identities.components(scope, "path_prefix");
  }
}
