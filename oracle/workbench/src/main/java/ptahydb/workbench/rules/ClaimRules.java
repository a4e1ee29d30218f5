package ptahydb.workbench.rules;

import static ptahydb.wire.SourceDocument.Format.GO_ANNOTATIONS;
import static ptahydb.wire.SourceDocument.Format.YAML;
import static ptahydb.wire.ValueInput.Representation.DESIRED;
import static ptahydb.workbench.rules.Syntax.GO_NAME;
import static ptahydb.workbench.rules.Syntax.INDEX_TYPE;
import static ptahydb.workbench.rules.Syntax.LINE;
import static ptahydb.workbench.rules.Syntax.NAME;
import static ptahydb.workbench.rules.Syntax.NOT_BLANK;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import ptahydb.wire.GoSourceDirective;
import ptahydb.wire.SQLSchemaDeclaration.Mode;
import ptahydb.wire.SourceDocument.Format;
import ptahydb.wire.YAMLSourceKey.Scope;

/** The parts of each source format that an engine claims. */
final class ClaimRules {
  /** The directives of Ptah's own to which a provider may add attributes. */
  private static final Map<String, GoSourceDirective.Scope> PTAH_DIRECTIVES =
      Map.of(
          "ptah:schema:table", GoSourceDirective.Scope.TABLE,
          "ptah:schema:field", GoSourceDirective.Scope.COLUMN,
          "ptah:schema:index", GoSourceDirective.Scope.INDEX);

  private ClaimRules() {}

  static void check(Target target, Field engine) {
    yamlKeys(target, engine);

    engine.names("go_header_kinds", NAME);
    engine.names("go_source_directives.directive", GO_NAME);
    for (Field claim : engine.each("go_source_directives")) {
      scopedClaim(target, claim, GO_ANNOTATIONS, claim.names("attributes", GO_NAME));
      GoSourceDirective.Scope extended = PTAH_DIRECTIVES.get(claim.text("directive"));
      if (extended == null) {
        claim.absent("on a directive of the provider's", "inherited");
      } else {
        claim.present("attributes").at("scope").is(extended);
      }
    }

    engine.names("index_kinds.types", INDEX_TYPE);
    engine.each("index_kinds").forEach(claim -> claim(target, claim.present("types")));

    Field sql = engine.at("sql_schema");
    if (target.offers("schema.read-sql")) {
      sql.at("mode").is(Mode.DOCUMENT);
      sql.names("header_kinds", LINE);
    } else if (sql.isSet()) {
      sql.absent("without schema.read-sql", "header_kinds").at("mode").is(Mode.FRAGMENTS);
    }
  }

  static void readsFormat(Target target, Field kind, Format format) {
    kind.must(
        target.model(kind, DESIRED).getSourceFormatsList().contains(format),
        "must be a model whose source formats hold " + format);
  }

  private static void yamlKeys(Target target, Field engine) {
    for (Field claim : engine.uniqueBy("yaml_source_keys", "scope", "key")) {
      scopedClaim(target, claim.all(NOT_BLANK, "key"), YAML, claim.texts("key"));
      if (claim.at("scope").holds(Scope.COLUMN, Scope.INDEX)) {
        claim.at("scope").must(target.offers("source.entry-keys"), "needs source.entry-keys");
      } else {
        claim.absent("outside a column or index claim", "inherited");
      }
    }
    List<String> claimed = engine.texts("yaml_source_keys.models");
    for (Field model : engine.each("value_models")) {
      if (model.each("source_formats").stream().anyMatch(format -> format.holds(YAML))) {
        model.at("kind").among(claimed, "named by a YAML claim, since it reads YAML");
      }
    }
  }

  private static void scopedClaim(
      Target target, Field claim, Format format, Collection<String> ownNames) {
    claim(target, claim.specified("scope"));
    claim.each("models").forEach(kind -> readsFormat(target, kind, format));
    claim.names("inherited", GO_NAME);
    for (Field name : claim.each("inherited")) {
      name.must(!ownNames.contains(name.text()), "must not be a name that the claim owns");
    }
  }

  private static void claim(Target target, Field claim) {
    claim.all(NOT_BLANK, "selector").present("models").names("models");
    target.modelled(claim.each("models"), DESIRED);
  }
}
