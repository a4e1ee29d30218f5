package ptahydb.workbench.rules;

import static ptahydb.wire.ReleaseLine.Support.BEST_EFFORT;
import static ptahydb.wire.ReleaseLine.Support.KNOWN_INCOMPATIBLE;
import static ptahydb.workbench.rules.Syntax.LINE;
import static ptahydb.workbench.rules.Syntax.LINT_CODE;
import static ptahydb.workbench.rules.Syntax.NAME;
import static ptahydb.workbench.rules.Syntax.NOT_BLANK;
import static ptahydb.workbench.rules.Syntax.SHORT_LINE;
import static ptahydb.workbench.rules.Syntax.WORD;

import java.util.List;
import java.util.stream.Stream;
import ptahydb.wire.Description;
import ptahydb.wire.Engine;
import ptahydb.wire.EnumColumns;

/**
 * Describe. Ptah narrows a description before it validates it; here the provider must have done so
 * itself, so that the provider and the workbench act on the same description.
 */
final class DescriptionRules {
  private static final int MAJOR = 25;
  private static final int MINOR = 45;

  private DescriptionRules() {}

  static void request(Field request) {
    request.at("revision").is(MAJOR);
    request.ifGiven("host_contract", contract -> contract.at("major").is(MAJOR));
    request.names("host_features", WORD);
  }

  static void reply(Field request, Field reply) {
    reply.at("revision").is(MAJOR);
    reply.all(NOT_BLANK, "provider_id").present("version", "semantic_identity", "engines");
    reply.ifGiven("min_contract", contract -> contract.at("major").is(MAJOR));
    reply
        .at("min_contract.minor")
        .must(
            reply.number("min_contract.minor")
                <= Math.min(MINOR, request.number("host_contract.minor")),
            "must not exceed the host's minor");
    Field.distinct(
        Stream.of("engines.id", "engines.aliases").flatMap(p -> reply.each(p).stream()).toList(),
        name -> name.matches(NAME).text());
    reply.names("engines.lint_rules.code", LINT_CODE);

    List<String> hostFeatures = request.texts("host_features");
    FeatureRules.ofProvider(reply, hostFeatures);
    List<String> features = reply.texts("features");
    for (String required : request.texts("required_features")) {
      reply.at("features").must(features.contains(required), "must list " + required);
    }
    for (Field engine : reply.each("engines")) {
      engine(
          new Target(reply.as(Description.class), engine.as(Engine.class), engine),
          engine,
          hostFeatures);
    }
    reply
        .at("engines")
        .must(
            !features.contains("schema.read-sql")
                || reply.texts("engines.features").contains("schema.read-sql"),
            "must have one that lists schema.read-sql, as the provider does");
  }

  private static void engine(Target target, Field engine, List<String> hostFeatures) {
    engine.absent(
        "while the workbench has no rules for it",
        "advisory_snapshot_json",
        "not_described_kinds",
        "query_dialect.lexical",
        "release_lines.linked",
        "sql_schema.drop_view_if_exists_skips_other_kinds",
        "sql_schema.table_clauses");
    Identities.identifierRules(engine.at("identifiers"));
    FeatureRules.ofEngine(target, engine, hostFeatures);
    ModelRules.check(target, engine);
    ClaimRules.check(target, engine);
    HclRules.claims(target, engine);
    ServiceRules.check(target, engine);
    CommonObjectRules.described(engine);

    engine
        .all(LINE, "default_capabilities.key", "release_lines.capabilities.key")
        .optional(SHORT_LINE, "connection_capability_source")
        .names("release_lines.line", WORD);
    engine.each("release_lines").forEach(line -> releaseLine(target, line));
    engine.each("lint_rules").forEach(DescriptionRules::lintRule);
    engine.ifGiven("enum_columns", DescriptionRules::enumColumns);
    if (!hostFeatures.contains("query.dialect")) {
      engine.absent("unless the host lists query.dialect", "query_dialect");
    }
    engine.ifGiven(
        "embeddings",
        it -> it.present("consistency_modes").names("consistency_modes", Syntax.NAME));
    engine.ifGiven("query_dialect", DescriptionRules::queryDialect);
  }

  private static void queryDialect(Field dialect) {
    dialect
        .all(WORD, "placeholder")
        .optional(WORD, "quoting.style", "quoting.bare", "query.upsert")
        .optional(SHORT_LINE, "query.fetch_order_by", "query.offset_only_limit")
        .optional(SHORT_LINE, "query.upsert_refusal", "query.update_refusal")
        .all(LINE, "default_capabilities.key")
        .names("quoting.keywords", WORD);
    dialect.names("query.unsupported_joins", WORD);
  }

  private static void releaseLine(Target target, Field line) {
    Field support = line.specified("support").optional(NOT_BLANK, "unprobed").at("support");
    if (support.holds(KNOWN_INCOMPATIBLE)) {
      line.absent("on an incompatible line", "image", "unprobed");
    } else if (!support.holds(BEST_EFFORT)) {
      line.present("image").absent("on a tested line", "unprobed");
    } else if (line.has("image")) {
      line.present("unprobed");
    }
    if (target.offers("engine.default-capabilities")) {
      line.present("capabilities");
    }
  }

  private static void lintRule(Field rule) {
    rule.all(NOT_BLANK, "title")
        .specified("severity")
        .must(!rule.texts("subsumes").contains(rule.text("code")), "must not subsume itself");
  }

  private static void enumColumns(Field columns) {
    if (columns.specified("form").at("form").holds(EnumColumns.Form.CHECK)) {
      columns.all(LINE, "check_type");
    } else {
      columns.absent("outside the form CHECK", "check_type");
    }
  }
}
