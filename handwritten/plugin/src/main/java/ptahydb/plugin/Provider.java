package ptahydb.plugin;

import io.grpc.ServerServiceDefinition;
import ptahydb.database.connection.Clock;
import ptahydb.database.dev.DevDatabases;
import ptahydb.database.session.Sessions;
import ptahydb.plugin.rpc.CommonObjectRpcs;
import ptahydb.plugin.rpc.ComparisonRpc;
import ptahydb.plugin.rpc.DescribeRpc;
import ptahydb.plugin.rpc.Descriptions;
import ptahydb.plugin.rpc.DevRpcs;
import ptahydb.plugin.rpc.EmbeddingRpcs;
import ptahydb.plugin.rpc.EncodeRpc;
import ptahydb.plugin.rpc.ExecuteRpc;
import ptahydb.plugin.rpc.HistoryRpcs;
import ptahydb.plugin.rpc.InspectRpc;
import ptahydb.plugin.rpc.LintRpcs;
import ptahydb.plugin.rpc.LockRpcs;
import ptahydb.plugin.rpc.MetadataRpcs;
import ptahydb.plugin.rpc.Negotiated;
import ptahydb.plugin.rpc.PlanningRpc;
import ptahydb.plugin.rpc.RenderRpc;
import ptahydb.plugin.rpc.RepeatableRpcs;
import ptahydb.plugin.rpc.ReplayGuardRpc;
import ptahydb.plugin.rpc.ReportRpc;
import ptahydb.plugin.rpc.ReversalRpc;
import ptahydb.plugin.rpc.Routes;
import ptahydb.plugin.rpc.RowRpcs;
import ptahydb.plugin.rpc.SeedRpcs;
import ptahydb.plugin.rpc.SessionRpcs;
import ptahydb.plugin.rpc.SourceRpc;
import ptahydb.plugin.rpc.SplitRpc;
import ptahydb.plugin.rpc.SqlRpcs;
import ptahydb.plugin.rpc.SqlSchemaRpc;
import ptahydb.plugin.rpc.StatementRpcs;
import ptahydb.plugin.rpc.TableRpcs;
import ptahydb.plugin.rpc.TransactionRpcs;
import ptahydb.plugin.rpc.ValidationRpc;
import ptahydb.plugin.rpc.ValueRpcs;

/** The composition root: every service of the contract, wired by plain constructors. */
public final class Provider implements AutoCloseable {
  private final Negotiated negotiated = new Negotiated(Descriptions.forSilentHost());
  private final Sessions sessions = new Sessions(System.getenv(), Clock.SYSTEM);
  private final DevDatabases devDatabases = new DevDatabases(System.getenv(), Clock.SYSTEM);

  public ServerServiceDefinition service() {
    var routes = new Routes(negotiated);
    new DescribeRpc(negotiated).addTo(routes);
    SourceRpc.addTo(routes, negotiated);
    EncodeRpc.addTo(routes, negotiated);
    ValueRpcs.addTo(routes);
    ReportRpc.addTo(routes);
    ValidationRpc.addTo(routes);
    TableRpcs.addTo(routes);
    CommonObjectRpcs.addTo(routes);
    ComparisonRpc.addTo(routes);
    PlanningRpc.addTo(routes);
    ReversalRpc.addTo(routes);
    RenderRpc.addTo(routes, negotiated);
    InspectRpc.addTo(routes, sessions, negotiated);
    new ExecuteRpc(sessions, negotiated).addTo(routes);
    new SqlRpcs(negotiated).addTo(routes);
    new LintRpcs(negotiated).addTo(routes);
    new SqlSchemaRpc(negotiated).addTo(routes);
    new SessionRpcs(sessions, negotiated).addTo(routes);
    new LockRpcs(sessions, negotiated).addTo(routes);
    new ReplayGuardRpc(negotiated).addTo(routes);
    new DevRpcs(devDatabases, sessions, negotiated).addTo(routes);
    new SplitRpc(negotiated).addTo(routes);
    new TransactionRpcs(sessions, negotiated).addTo(routes);
    new HistoryRpcs(sessions, negotiated).addTo(routes);
    new MetadataRpcs(sessions, negotiated).addTo(routes);
    new RepeatableRpcs(sessions, negotiated).addTo(routes);
    new StatementRpcs(sessions, negotiated).addTo(routes);
    EmbeddingRpcs.addTo(routes, sessions, negotiated);
    new RowRpcs(sessions).addTo(routes);
    new SeedRpcs(sessions, Clock.SYSTEM).addTo(routes);
    return routes.build();
  }

  /** Removes the dev databases that the host did not release. */
  void removeDevDatabases() {
    devDatabases.close();
  }

  /** Ends what the host left open. */
  @Override
  public void close() {
    sessions.close();
  }
}
