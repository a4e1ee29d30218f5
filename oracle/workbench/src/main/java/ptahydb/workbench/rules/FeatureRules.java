package ptahydb.workbench.rules;

import static java.util.Map.entry;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import ptahydb.wire.Description;
import ptahydb.wire.Engine;

/** Where each feature is listed, what it needs, and which fields of an engine come with it. */
final class FeatureRules {
  /** Features that a provider may list whatever the host listed. */
  static final Set<String> ONE_WAY =
      words(
          """
          data.read-rows data.render-writes data.seeds data.type-rows database.dev
          database.dev-cleanup database.dev-replay-guard lint.migrations models.compare models.plan
          schema.inspect schema.prepare-tables schema.project-table-creations schema.read-sql
          schema.render schema.validate schema.view-query-equivalence sessions.history
          sessions.locks sessions.migration-metadata sessions.statements sessions.transactions
          source.decode source.encode sql.analyze sql.scan units.execute values.convert
          values.normalize
          """);

  /**
   * Features that the host must have listed. One in neither set changes messages in a way that no
   * rule here checks, so a description that lists it is refused.
   */
  static final Set<String> TWO_WAY =
      words(
          """
          database.dev-replay-trust
          database.context database.dev-realms engine.connection-capability-source
          engine.default-capabilities errors.reasons lint.statement-facts lint.transaction-owner
          models.compare-counts models.current-context models.declared-facets
          models.declared-objects models.declared-relations models.omission-counts
          models.own-predecessors models.predecessors models.references models.report-counts
          models.reverse planning.context-inventory planning.index-renames planning.lifecycle
          planning.object-context planning.policy planning.primary-key-changes
          planning.statement-style planning.table-outlines planning.table-ownership
          render.omissions render.text-units schema.columns schema.database-kinds
          schema.declarations schema.enum-columns schema.index-methods schema.observed-columns
          schema.observed-index-facets schema.observed-indexes schema.observed-primary-keys
          schema.read-sql-undeclared schema.reserved-seeds schema.sql-facets
          schema.subtree-coverage schema.unread-tables scope.selections sessions.typed-arguments
          source.entry-keys source.index-kinds source.limits transport.large-messages
          transport.shared-coverage units.migration-split units.sensitive-inputs
          units.statement-timeout values.context
          source.encode-groups source.go-placements source.hcl source.hcl-platform
          embeddings.store schema.reserved-repeatable-record sessions.repeatable-record
          schema.common-objects
          planning.table-grants schema.common-access schema.password-inputs
          schema.role-scope-reasons source.sql-role-passwords
          """);

  private static final Set<String> PROVIDER_SUFFICES =
      words(
          """
          errors.reasons models.compare models.plan models.references schema.inspect schema.render
          sessions.typed-arguments source.decode sql.analyze transport.large-messages
          transport.shared-coverage units.execute units.statement-timeout values.convert
          values.normalize
          """);

  private static final Set<String> ENGINE_SUFFICES =
      words("database.dev-realms lint.statement-facts");

  /** Any one of the features before the colon is needed by each feature after it. */
  private static final List<Need> NEEDS =
      """
      values.normalize: models.compare models.plan schema.declarations schema.observed-columns
      values.normalize: schema.prepare-tables schema.project-table-creations schema.validate
      values.normalize: source.decode values.context values.convert
      units.execute: sessions.transactions units.sensitive-inputs units.statement-timeout
      source.decode: source.encode source.entry-keys source.index-kinds source.limits
      source.decode: source.hcl
      source.hcl: source.hcl-platform
      source.encode: source.encode-groups source.go-placements
      schema.inspect: schema.observed-columns
      schema.observed-columns: schema.observed-indexes schema.observed-primary-keys
      schema.observed-indexes: planning.index-renames schema.index-methods
      schema.observed-indexes: schema.observed-index-facets
      schema.observed-primary-keys: planning.primary-key-changes
      schema.prepare-tables: schema.index-methods
      schema.project-table-creations: schema.columns
      schema.read-sql: schema.read-sql-undeclared schema.sql-facets
      schema.render: render.omissions
      schema.render data.render-writes: render.text-units
      models.compare: models.compare-counts models.reverse
      models.plan: models.reverse planning.object-context
      models.compare models.plan: planning.policy
      models.report-counts: models.omission-counts
      planning.policy: planning.statement-style
      planning.object-context: planning.context-inventory
      lint.migrations: lint.statement-facts lint.transaction-owner
      sessions.transactions: units.migration-split
      sessions.history: sessions.repeatable-record units.migration-split
      sessions.repeatable-record: schema.reserved-repeatable-record
      sessions.statements: sessions.typed-arguments
      database.dev: database.dev-realms
      database.dev-replay-guard: database.dev-replay-trust
      data.seeds: schema.reserved-seeds
      schema.common-objects: schema.common-access schema.password-inputs
      units.sensitive-inputs: schema.password-inputs
      schema.read-sql: source.sql-role-passwords
      """
          .lines()
          .map(line -> line.split(": ", 2))
          .map(sides -> new Need(words(sides[0]), words(sides[1])))
          .toList();

  /** Fields of an engine that are set exactly when it offers the feature. */
  static final Map<String, String> STATED_BY =
      Map.ofEntries(
          entry("embeddings.store", "embeddings"),
          entry("engine.connection-capability-source", "connection_capability_source"),
          entry("engine.default-capabilities", "default_capabilities"),
          entry("lint.migrations", "lint_rules"),
          entry("models.predecessors", "model_predecessors"),
          entry("models.report-counts", "reports"),
          entry("models.reverse", "reversals"),
          entry("schema.database-kinds", "database_kinds"),
          entry("schema.declarations", "declarations"),
          entry("schema.enum-columns", "enum_columns"),
          entry("schema.subtree-coverage", "identifiers.schema_separator"),
          entry("source.hcl", "hcl_source"),
          entry("source.index-kinds", "index_kinds"),
          entry("source.limits", "go_header_kinds"));

  /** Fields of an engine that may be set when it offers the feature. */
  static final Map<String, String> ALLOWS =
      Map.ofEntries(
          entry("engine.default-capabilities", "release_lines.capabilities"),
          entry("models.compare", "comparisons"),
          entry("models.declared-facets", "comparisons.declared_facet_kinds"),
          entry("models.declared-objects", "comparisons.declared_kinds"),
          entry("models.omission-counts", "reports.omission_label reports.omission_count_metric"),
          entry("models.plan", "planning"),
          entry("planning.object-context", "planning.context_kinds"),
          entry("planning.table-outlines", "planning.tables"),
          entry("planning.table-ownership", "planning.owns_tables"),
          entry("scope.selections", "scope_selections"),
          entry("source.decode", "yaml_source_keys go_source_directives"),
          entry("source.entry-keys", "yaml_source_keys.inherited go_source_directives.inherited"));

  /** Features that an engine offers only with one of these fields set. */
  private static final Map<String, String> SERVED_BY =
      Map.of(
          "models.current-context", "comparisons",
          "models.declared-facets", "comparisons",
          "models.declared-objects", "comparisons",
          "models.declared-relations", "comparisons",
          "planning.lifecycle", "planning declarations",
          "planning.primary-key-changes", "planning.parent_kinds planning.owns_tables");

  private record Need(Set<String> anyOf, Set<String> dependants) {}

  private FeatureRules() {}

  static boolean offered(Description description, Engine engine, String feature) {
    return (ENGINE_SUFFICES.contains(feature) || description.getFeaturesList().contains(feature))
        && (PROVIDER_SUFFICES.contains(feature) || engine.getFeaturesList().contains(feature));
  }

  static void ofProvider(Field description, Collection<String> hostFeatures) {
    description
        .each("features")
        .forEach(feature ->
            feature.must(
                !feature.holds("database.dev-realms"),
                "must not be database.dev-realms, which only an engine lists"));
    listed(description, hostFeatures, description.texts("features")::contains);
  }

  static void ofEngine(Target target, Field engine, Collection<String> hostFeatures) {
    for (Field feature : engine.each("features")) {
      feature.must(
          target.offers(feature.text()),
          "lists " + feature.text() + ", which the provider must list too");
    }
    listed(engine, hostFeatures, target::offers);
    STATED_BY.forEach((feature, path) -> {
      target.needsOffer(feature, engine, path);
      engine
          .at(path)
          .must(engine.has(path) || !target.offers(feature), "must be set under " + feature);
    });
    ALLOWS.forEach(
        (feature, paths) -> words(paths).forEach(path -> target.needsOffer(feature, engine, path)));
    SERVED_BY.forEach((feature, paths) ->
        engine.must(
            !target.offers(feature)
                || words(paths).stream().anyMatch(path -> !engine.given(path).isEmpty()),
            "must have " + paths.replace(" ", " or ") + " under " + feature));
  }

  private static void listed(
      Field holder, Collection<String> hostFeatures, Predicate<String> offered) {
    holder.names("features", Syntax.WORD);
    for (Field feature : holder.each("features")) {
      String name = feature.text();
      if (!ONE_WAY.contains(name)) {
        feature
            .must(TWO_WAY.contains(name), "lists " + name + ", which has no rules in the workbench")
            .must(hostFeatures.contains(name), "lists " + name + ", which the host did not list");
      }
      for (Need need : NEEDS) {
        if (need.dependants().contains(name) && need.anyOf().stream().noneMatch(offered)) {
          String needed = String.join(" or ", need.anyOf().stream().sorted().toList());
          throw feature.violation("lists " + name + ", which needs " + needed);
        }
      }
    }
  }

  static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+"));
  }
}
