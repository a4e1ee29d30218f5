package ptahydb.workbench.host;

import java.util.List;
import ptahydb.wire.ContractVersion;
import ptahydb.wire.DescribeRequest;

/** What the workbench tells a provider about itself. */
public final class HostFeatures {

  private static final ContractVersion CONTRACT =
      ContractVersion.newBuilder().setMajor(25).setMinor(45).build();

  private static final List<String> REQUIRED =
      List.of("schema.inspect", "schema.render", "units.execute", "sql.analyze");

  /** A two-way feature joins this list with the code that acts on it or checks it. */
  static final List<String> HONOURED =
      List.of(
          "database.context",
          "database.dev-realms",
          "database.dev-replay-trust",
          "embeddings.store",
          "engine.connection-capability-source",
          "engine.default-capabilities",
          "errors.reasons",
          "lint.statement-facts",
          "models.compare-counts",
          "models.current-context",
          "models.declared-facets",
          "models.declared-objects",
          "models.declared-relations",
          "models.omission-counts",
          "models.own-predecessors",
          "models.predecessors",
          "models.references",
          "models.report-counts",
          "models.reverse",
          "planning.context-inventory",
          "planning.index-renames",
          "planning.lifecycle",
          "planning.object-context",
          "planning.policy",
          "planning.primary-key-changes",
          "planning.statement-style",
          "planning.table-grants",
          "planning.table-outlines",
          "planning.table-ownership",
          "query.dialect",
          "render.omissions",
          "render.text-units",
          "schema.columns",
          "schema.common-access",
          "schema.common-objects",
          "schema.database-kinds",
          "schema.declarations",
          "schema.enum-columns",
          "schema.index-methods",
          "schema.observed-columns",
          "schema.observed-index-facets",
          "schema.observed-indexes",
          "schema.observed-primary-keys",
          "schema.password-inputs",
          "schema.read-sql-undeclared",
          "schema.reserved-repeatable-record",
          "schema.reserved-seeds",
          "schema.role-scope-reasons",
          "schema.sql-facets",
          "schema.subtree-coverage",
          "schema.unread-tables",
          "scope.selections",
          "sessions.repeatable-record",
          "sessions.typed-arguments",
          "source.encode-groups",
          "source.entry-keys",
          "source.go-placements",
          "source.hcl",
          "source.hcl-platform",
          "source.index-kinds",
          "source.sql-role-passwords",
          "source.limits",
          "transport.large-messages",
          "transport.shared-coverage",
          "units.migration-split",
          "units.sensitive-inputs",
          "units.statement-timeout",
          "values.context");

  private HostFeatures() {}

  public static DescribeRequest describing(List<String> features) {
    return DescribeRequest.newBuilder()
        .setRevision(CONTRACT.getMajor())
        .setHostContract(CONTRACT)
        .addAllRequiredFeatures(REQUIRED)
        .addAllHostFeatures(features)
        .build();
  }
}
