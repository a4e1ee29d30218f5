package ptahydb.workbench.rules;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import ptahydb.wire.ComparisonIdentity;
import ptahydb.wire.ComparisonPart;
import ptahydb.wire.IdentifierRules;
import ptahydb.wire.Reference;

/** The contract's two ways to name an object, and when two names are the same. */
final class Identities {
  static final Comparator<SubjectKey> ORDER =
      Comparator.comparing(
          key -> key.parts().toArray(String[]::new),
          (left, right) -> Arrays.compare(left, right, Syntax.BYTE_ORDER));

  private static final List<String> PARTS =
      List.of("database", "catalog", "schema", "parent", "name");

  /** What tells comparison identities apart: the kind and the normalized parts. */
  record SubjectKey(List<String> parts) {}

  /** What tells records apart: the model kind and the subject. */
  record RecordKey(String kind, SubjectKey subject) {}

  /** What tells values apart: the model kind and the owner. */
  record ValueKey(String kind, Reference owner) {}

  private Identities() {}

  static Field reference(Target target, Field reference) {
    reference.at("engine").is(target.engine().getId());
    return reference.present("kind", "name");
  }

  /** A reference without its display name, which takes no part in comparisons. */
  static Reference bare(Field reference) {
    Reference whole = reference.as(Reference.class);
    return whole.getDisplayName().isEmpty() ? whole : whole.toBuilder().clearDisplayName().build();
  }

  static void sameObject(Field reference, Reference expected, String what) {
    reference.must(bare(reference).equals(expected), "must name " + what);
  }

  static ValueKey valueKey(Field holder, String kindPath, String ownerPath) {
    return new ValueKey(holder.text(kindPath), bare(holder.at(ownerPath)));
  }

  /** Checks a comparison identity and returns its key. */
  static SubjectKey identity(Field identity) {
    identity.all(Syntax.NOT_BLANK, "kind").present("name.source");
    PARTS.forEach(name -> spelledBothWays(identity.at(name)));
    components(identity, "path");
    components(identity, "signature");
    return key(identity.as(ComparisonIdentity.class));
  }

  /** Checks comparison identities, none of which may repeat. */
  static Map<SubjectKey, Field> identities(Field holder, String path) {
    return Field.distinct(holder.each(path), Identities::identity);
  }

  static RecordKey recordKey(Field record) {
    return new RecordKey(record.text("kind"), identity(record.at("subject")));
  }

  static void spelledBothWays(Field part) {
    part.must(
        !part.isSet() || part.has("source") == part.has("normalized"),
        "must have both its source and its normalized spelling, or neither");
  }

  static void components(Field holder, String path) {
    holder.each(path).forEach(component -> component.present("source", "normalized"));
  }

  /** The reference that an identity stands for, in one of its two spellings. */
  static Reference.Builder asReference(
      Target target, ComparisonIdentity identity, Function<ComparisonPart, String> spelling) {
    Reference.Builder reference =
        Reference.newBuilder()
            .setEngine(target.engine().getId())
            .setKind(identity.getKind())
            .setDatabase(spelling.apply(identity.getDatabase()))
            .setCatalog(spelling.apply(identity.getCatalog()))
            .setSchema(spelling.apply(identity.getSchema()))
            .setName(spelling.apply(identity.getName()))
            .addAllPath(identity.getPathList().stream().map(spelling).toList())
            .addAllOverload(identity.getSignatureList().stream().map(spelling).toList());
    String parent = spelling.apply(identity.getParent());
    return parent.isEmpty() ? reference : reference.addPath(parent);
  }

  static void identifierRules(Field rules) {
    rules
        .specified("table_names", "column_names", "index_names", "index_namespace")
        .optional(Syntax.SEPARATOR, "schema_separator");
  }

  /** The identifiers and capabilities that a request is to be read under. */
  static void namingContext(Field request) {
    identifierRules(request.at("identifiers.rules"));
    request
        .uniqueBy("identifiers.resolved_names", "name")
        .forEach(resolved -> resolved.present("name", "key"));
    if (request.defines("capabilities")) {
      request.all(Syntax.NOT_BLANK, "capabilities.key");
    }
  }

  /** A name as the request's rule, such as {@code table_names}, compares it. */
  static String fold(Field request, String rule, String name) {
    if (name.chars().noneMatch(Character::isUpperCase)
        || request.at("identifiers.rules").at(rule).holds(IdentifierRules.Comparison.EXACT)) {
      return name;
    }
    StringBuilder folded = new StringBuilder(name.length());
    name.chars().forEach(c -> folded.append((char) (c < 0x80 ? Character.toLowerCase(c) : c)));
    return folded.toString();
  }

  private static SubjectKey key(ComparisonIdentity identity) {
    List<String> parts = new ArrayList<>();
    parts.add(identity.getKind());
    parts.add(identity.getDatabase().getNormalized());
    parts.add(identity.getCatalog().getNormalized());
    parts.add(identity.getSchema().getNormalized());
    identity.getPathList().forEach(part -> parts.add(part.getNormalized()));
    // No component is empty, so this ends the path and sorts a prefix first.
    parts.add("");
    parts.add(identity.getParent().getNormalized());
    parts.add(identity.getName().getNormalized());
    identity.getSignatureList().forEach(part -> parts.add(part.getNormalized()));
    return new SubjectKey(parts);
  }
}
