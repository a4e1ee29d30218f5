package ptahydb.tests.live;

import io.grpc.MethodDescriptor;
import java.util.List;
import java.util.UUID;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.wire.Execution;
import ptahydb.wire.LockRequest;
import ptahydb.wire.LockResult;
import ptahydb.wire.LockScope;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.Session;
import ptahydb.wire.Unit;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.host.Host;

/** A session of the packaged provider, for calls that no command makes alone. */
final class ProviderSession implements AutoCloseable {
  private final Host host;
  private final DatabaseSession session;

  ProviderSession(RunningProvider provider, String address) {
    host = provider.host();
    session = DatabaseSession.open(host, address);
  }

  Session receipt() {
    return session.receipt();
  }

  LockResult tryLock(String handle, String name) {
    return lock(ProviderGrpc.getTryLockMethod(), handle, name);
  }

  LockResult checkLock(String handle, String name) {
    return lock(ProviderGrpc.getCheckLockMethod(), handle, name);
  }

  LockResult releaseLock(String handle, String name) {
    return lock(ProviderGrpc.getReleaseLockMethod(), handle, name);
  }

  Execution execute(String yql) {
    var unit = Unit.newBuilder().setChangeId("0").setSql(yql).build();
    return host.call(
        ProviderGrpc.getExecuteMethod(), session.request(List.of(unit), List.of()).build());
  }

  @Override
  public void close() {
    session.close();
  }

  private LockResult lock(
      MethodDescriptor<LockRequest, LockResult> method, String handle, String name) {
    var scope = LockScope.newBuilder().setSessionId(session.id()).setLockId(handle).setName(name);
    return host.call(
        method,
        LockRequest.newBuilder()
            .setScope(scope)
            .setRequestId(UUID.randomUUID().toString())
            .build());
  }
}
