package ptahydb.workbench.rules;

import static java.util.stream.Collectors.toSet;
import static ptahydb.wire.SourceDocument.Format.GO_ANNOTATIONS;
import static ptahydb.wire.SourceDocument.Format.HCL;
import static ptahydb.wire.SourceDocument.Format.YAML;
import static ptahydb.wire.ValueInput.Representation.DESIRED;

import com.google.protobuf.Descriptors.EnumValueDescriptor;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.wire.Engine;
import ptahydb.wire.GoSourceDirective;
import ptahydb.wire.HCLSourceBlock;
import ptahydb.wire.HCLSourceBlock.Site;
import ptahydb.wire.SourceDocument;
import ptahydb.wire.YAMLSourceKey;

/** What the host sends to DecodeSource. SQL fragments have no rules yet. */
final class SourceRequestRules {
  /** The host's part of an index declaration, in the order that a fragment carries it. */
  private static final List<String> INDEX_ATTRIBUTES =
      List.of("type", "columns", "include", "unique", "comment", "ops");

  private final Target target;
  private final Engine engine;
  private final Field document;
  private final Field format;
  private final boolean yaml;
  private final Set<String> kinds;
  private final Map<String, Field> bindings;

  private SourceRequestRules(Target target, Field document, Set<String> kinds) {
    this.target = target;
    this.engine = target.engine();
    this.document = document;
    this.format = document.at("format").is(YAML, GO_ANNOTATIONS, HCL);
    this.yaml = format.holds(YAML);
    this.kinds = kinds;
    this.bindings = bindings(document);
  }

  static void check(Target target, Field request) {
    SourceTrees trees = new SourceTrees(target);
    request.names("documents.id");
    for (Field document : request.each("documents")) {
      new SourceRequestRules(target, document.present("file"), document.names("models.kind"))
          .document();
      trees.document(document);
    }
  }

  /** The parts of an export, as the document that would be read back. */
  static void encoded(Target target, Field document) {
    new SourceRequestRules(target, document, target.models(DESIRED).keySet()).document();
    new SourceTrees(target).encoded(document);
  }

  static void limits(Field holder, List<String> headerKinds) {
    for (Field limit : holder.uniqueBy("limits", "kind", "name")) {
      limit.optional(Syntax.NAME, "reason", "provenance");
      limit.at("kind").among(headerKinds, "a claimed header kind");
    }
  }

  static Map<String, Field> bindings(Field document) {
    return Field.distinct(document.each("bindings"), binding -> binding.present("id").text("id"));
  }

  /** The one claim under which a fragment was captured. */
  static Field claimOf(Field fragment) {
    List<Field> claims =
        Stream.of("yaml_key", "go_directive", "index_kind", "hcl_block", "sql_table_clause")
            .map(fragment::at)
            .filter(Field::isSet)
            .toList();
    fragment.must(claims.size() == 1, "must carry exactly one claim");
    return claims.getFirst();
  }

  static Field boundTable(Field fragment, Map<String, Field> bindings) {
    Field binding = fragment.at("binding_id").lookUp(bindings, "a binding of the document");
    binding.at("object.kind").is("table");
    return binding;
  }

  private void document() {
    for (Field model : document.each("models")) {
      target.describedModel(model, DESIRED);
      if (!format.holds(HCL) || !inPlatformClaim(model.text("kind"))) {
        ClaimRules.readsFormat(
            target, model.at("kind"), document.as(SourceDocument.class).getFormat());
      }
    }
    document.each("bindings.object").forEach(object -> Identities.reference(target, object));
    if (yaml) {
      document.absent("in YAML", "limits");
    }
    limits(
        document,
        format.holds(HCL)
            ? engine.getHclSource().getHeaderKindsList()
            : engine.getGoHeaderKindsList());
    document.names("fragments.id");
    document.each("fragments").forEach(this::fragment);
  }

  private boolean inPlatformClaim(String kind) {
    return engine.getHclSource().getBlocksList().stream()
        .anyMatch(claim ->
            claim.getSite() == Site.TABLE_PLATFORM && claim.getModelsList().contains(kind));
  }

  private void fragment(Field fragment) {
    Field claim = claimOf(fragment);
    List<?> described =
        fragment.has("index_kind")
            ? engine.getIndexKindsList()
            : format.holds(HCL)
                ? engine.getHclSource().getBlocksList()
                : yaml ? engine.getYamlSourceKeysList() : engine.getGoSourceDirectivesList();
    claim.among(described, "a claim of the engine on this format");
    claim.each("models").forEach(kind -> kind.among(kinds, "one of the document's models"));
    fragment.keeps(claim, "selector").ifGiven("subject", s -> Identities.reference(target, s));
    if (fragment.has("index_kind")) {
      indexDeclaration(fragment, claim);
      return;
    }
    if (format.holds(HCL)) {
      attachment(fragment, HclRules.scope(claim));
      HclRules.content(fragment, claim);
    } else {
      attachment(
          fragment.present("value"), claim.at("scope").as(EnumValueDescriptor.class).getName());
    }
    if (format.holds(GO_ANNOTATIONS)) {
      keysWithin(fragment.present("value.mapping").at("value.mapping"), claim.texts("attributes"));
    }
    if (claim.has("inherited")) {
      keysWithin(fragment.at("inherited_attributes"), claim.texts("inherited"));
    }
  }

  /** YAML and Go claims have enums of their own, with the same four scopes. */
  private void attachment(Field fragment, String scope) {
    if (scope.equals("DOCUMENT")) {
      fragment.absent("under a document claim", "binding_id", "subject");
      return;
    }
    Field binding = boundTable(fragment, bindings);
    if (yaml) {
      binding.present("entry_key");
    }
    if (scope.equals("TABLE")) {
      fragment.absent("under a table claim", "subject");
    } else {
      childOfTable(fragment.at("subject"), scope.toLowerCase(Locale.ROOT), binding);
    }
  }

  private void indexDeclaration(Field fragment, Field claim) {
    Field binding = boundTable(fragment, bindings);
    childOfTable(fragment.at("subject"), "index", binding);
    fragment.at("subject").keeps(binding.at("object"), "database", "catalog", "schema");
    Field options = fragment.present("value.mapping").at("value.mapping");
    if (format.holds(HCL)) {
      HCLSourceBlock attributes =
          engine.getHclSource().getBlocksList().stream()
              .filter(block -> block.getSite() == Site.INDEX_ATTRIBUTES)
              .findAny()
              .orElse(HCLSourceBlock.getDefaultInstance());
      HclRules.values(options, Field.root("the claim on index blocks", attributes));
    } else {
      keysWithin(options, claimedIndexAttributes());
    }

    Field inherited = fragment.at("inherited_attributes");
    List<String> keys = inherited.texts("entries.key");
    inherited.must(
        keys.containsAll(List.of("type", "columns"))
            && keys.equals(INDEX_ATTRIBUTES.stream().filter(keys::contains).toList()),
        "must hold type, columns and then any of include, unique, comment and ops, in that order");
    for (Field entry : inherited.each("entries")) {
      Field value = entry.at("value");
      switch (entry.text("key")) {
        case "type" -> {
          String type = value.text("text").strip().replaceAll("\\s+", " ").toLowerCase(Locale.ROOT);
          value.must(claim.texts("types").contains(type), "must be a claimed index type");
        }
        case "columns" ->
            value.present("sequence.values").all(Syntax.NOT_BLANK, "sequence.values.text");
        case "include" -> value.present("sequence").all(Syntax.NOT_BLANK, "sequence.values.text");
        case "unique" -> value.at("boolean").is(true);
        default -> value.present("text");
      }
    }
  }

  private Set<String> claimedIndexAttributes() {
    if (yaml) {
      return engine.getYamlSourceKeysList().stream()
          .filter(claim -> claim.getScope() == YAMLSourceKey.Scope.INDEX)
          .map(YAMLSourceKey::getKey)
          .collect(toSet());
    }
    return engine.getGoSourceDirectivesList().stream()
        .filter(claim -> claim.getScope() == GoSourceDirective.Scope.INDEX)
        .filter(claim -> claim.getDirective().equals("ptah:schema:index"))
        .flatMap(claim -> claim.getAttributesList().stream())
        .collect(toSet());
  }

  private static void childOfTable(Field subject, String kind, Field binding) {
    subject.at("kind").is(kind);
    subject.at("path").answers(binding.each("object.name"), Field::echoes);
  }

  private static void keysWithin(Field mapping, Collection<String> claimed) {
    mapping.each("entries.key").forEach(key -> key.among(claimed, "a claimed attribute"));
  }
}
