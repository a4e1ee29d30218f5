package ptahydb.sandbox;

import com.sun.net.httpserver.HttpServer;
import io.grpc.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.core.Timers;
import ptahydb.sandbox.operation.Build;
import ptahydb.sandbox.query.ResourcePools;
import ptahydb.sandbox.query.Sessions;
import ptahydb.sandbox.rpc.Accounts;
import ptahydb.sandbox.rpc.CoordinationRpcs;
import ptahydb.sandbox.rpc.DescribePage;
import ptahydb.sandbox.rpc.DiscoveryRpcs;
import ptahydb.sandbox.rpc.ExternalRpcs;
import ptahydb.sandbox.rpc.FeatureFlagsPage;
import ptahydb.sandbox.rpc.MonitoringPage;
import ptahydb.sandbox.rpc.OperationRpcs;
import ptahydb.sandbox.rpc.QueryRpcs;
import ptahydb.sandbox.rpc.ReplicationRpcs;
import ptahydb.sandbox.rpc.Routes;
import ptahydb.sandbox.rpc.SchemeRpcs;
import ptahydb.sandbox.rpc.TableRpcs;
import ptahydb.sandbox.rpc.TopicRpcs;
import ptahydb.sandbox.rpc.ViewRpcs;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;

/** A running sandbox: one in-memory database served on loopback. */
public final class Sandbox implements AutoCloseable {
  private static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");
  private static final int MAX_MESSAGE_BYTES = 64 << 20;

  /** How to run. Port 0 takes any free one; with users, anonymous calls are refused. */
  public record Options(
      int port, Release release, Duration latency, Map<String, String> users, Listeners listeners) {
    public Options(int port, Release release, Duration latency, Map<String, String> users) {
      this(port, release, latency, users, new Listeners.Plain());
    }
  }

  private final Object lock = new Object();
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private final boolean secure;
  private final Accounts accounts;
  private final Controls controls;
  private final Sessions sessions;
  private final Server grpc;
  private final HttpServer monitoring;

  public Sandbox(Options options) throws IOException {
    this(
        options,
        InstantSource.system(),
        (delay, task) ->
            CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS)
                .execute(task));
  }

  Sandbox(Options options, InstantSource clock, Timers scheduler) throws IOException {
    Release release = options.release();
    var tree = new SchemeTree(Accounts::caller, clock);
    secure = options.listeners() instanceof Listeners.Tls;
    accounts = new Accounts(options.users(), tree.principals(), clock);
    Timers timers = (delay, task) -> scheduler.after(delay, () -> alone(task));
    controls = new Controls(lock, tree, timers);
    sessions = new Sessions(tree, release, clock, controls.shard(), controls::record);

    var routes =
        new Routes(lock, options.latency(), controls::faultOf, controls.timers(), controls.shard());
    accounts.route(routes);
    new DiscoveryRpcs(() -> new InetSocketAddress(LOOPBACK, port()), secure).route(routes);
    new SchemeRpcs(tree).route(routes);
    new ReplicationRpcs(tree).route(routes);
    new TableRpcs(tree, release, sessions).route(routes);
    new ExternalRpcs(tree, release).route(routes);
    new ResourcePools(tree, release).createDefault();
    new QueryRpcs(sessions).route(routes);
    new ViewRpcs(tree).route(routes);
    new TopicRpcs(tree, release, clock, controls::metersTopics).route(routes);
    new CoordinationRpcs(tree, controls.timers(), timers).route(routes);
    new OperationRpcs(controls.shard().builds()).route(routes);

    grpc =
        options
            .listeners()
            .grpc(new InetSocketAddress(LOOPBACK, options.port()))
            .executor(threads)
            .maxInboundMessageSize(MAX_MESSAGE_BYTES)
            .permitKeepAliveTime(1, TimeUnit.SECONDS)
            .permitKeepAliveWithoutCalls(true)
            .addServices(routes.services())
            .intercept(accounts)
            .build();
    grpc.start();
    monitoring = options.listeners().http(new InetSocketAddress(LOOPBACK, 0));
    monitoring.createContext(
        FeatureFlagsPage.PATH,
        new MonitoringPage(accounts, new FeatureFlagsPage(release)::content));
    monitoring.createContext(
        DescribePage.PATH,
        new MonitoringPage(accounts, new DescribePage(lock, tree, release)::content));
    monitoring.start();
  }

  public Controls controls() {
    return controls;
  }

  public Accounts accounts() {
    return accounts;
  }

  public int port() {
    return grpc.getPort();
  }

  public URI monitoring() {
    return URI.create(
        (secure ? "https://" : "http://")
            + LOOPBACK.getHostAddress()
            + ":"
            + monitoring.getAddress().getPort());
  }

  /** Returns the address to give the provider. */
  public String url() {
    return (secure ? "ydbs://" : "ydb://")
        + LOOPBACK.getHostAddress()
        + ":"
        + port()
        + SchemePath.DATABASE
        + "?monitoring="
        + monitoring();
  }

  @Override
  public void close() {
    grpc.shutdownNow();
    monitoring.stop(0);
    alone(() -> controls.shard().builds().forEach(Build::cancel));
    alone(sessions::close);
  }

  private void alone(Runnable task) {
    synchronized (lock) {
      task.run();
    }
  }
}
