package ptahydb.plugin.wire;

import java.util.stream.Stream;
import ptahydb.engine.ReleaseLines;
import ptahydb.generated.Capability;
import ptahydb.kernel.Capabilities;
import ptahydb.wire.QueryDialect;

/** How Ptah's query builder spells YQL. */
public final class QueryDialects {
  private QueryDialects() {}

  /** What the builder assumes when its caller names no server is the newest line's. */
  public static QueryDialect yql() {
    var dialect = QueryDialect.newBuilder().setPlaceholder("dollar-named");
    dialect.getQuotingBuilder().setStyle("yql").setBare("never").setPaths(true);
    dialect
        .getQueryBuilder()
        .setChecksCapabilities(true)
        .setUnsignedBounds(true)
        .setUpsert("upsert-into")
        .setUpsertRefusal(
            "YQL has no conflict clause and no MERGE; UPSERT INTO writes a row by its primary key");
    Capabilities newest = ReleaseLines.defaults(ReleaseLines.newest());
    Stream.of(
            Capability.COMMON_TABLE_EXPRESSIONS,
            Capability.CORRELATED_SUBQUERIES,
            Capability.NON_EQUI_JOINS,
            Capability.OFFSET_WITHOUT_LIMIT,
            Capability.RETURNING_CLAUSE)
        .forEach(it -> dialect.putDefaultCapabilities(it.key(), newest.has(it)));
    return dialect.build();
  }
}
