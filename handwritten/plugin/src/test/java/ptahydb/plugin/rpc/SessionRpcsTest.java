package ptahydb.plugin.rpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.database.connection.Clock;
import ptahydb.database.session.Sessions;
import ptahydb.plugin.Provider;
import ptahydb.wire.CloseRequest;
import ptahydb.wire.DatabaseContext;
import ptahydb.wire.DatabaseContextRequest;
import ptahydb.wire.Description;
import ptahydb.wire.Empty;
import ptahydb.wire.Engine;
import ptahydb.wire.LockRequest;
import ptahydb.wire.LockScope;
import ptahydb.wire.OpenRequest;

/** What the session and lock RPCs answer without a server. The live suite has the rest. */
public class SessionRpcsTest {
  private static final Sessions NONE_OPEN = new Sessions(Map.of(), Clock.SYSTEM);

  private static Negotiated agreeing(String... features) {
    var engine = Engine.newBuilder().addAllFeatures(List.of(features));
    return new Negotiated(Description.newBuilder().addEngines(engine).build());
  }

  private static DatabaseContext resolve(Negotiated negotiated, String engine, String address) {
    var request = DatabaseContextRequest.newBuilder().setEngine(engine).setAddress(address);
    return new SessionRpcs(NONE_OPEN, negotiated).resolve(request.build());
  }

  @ParameterizedTest
  @CsvSource({
    "ydb://u:p@host/local, /local, /local",
    "ydbs://host?database=ru/db&use_env_credentials, /ru/db, /ru/db",
    "ydb://host/local?dev_realm=r1, /local/ptah_dev/r1, /local"
  })
  void contextComesFromTheAddressAlone(String address, String root, String source) {
    assertThat(resolve(agreeing("database.context"), "ydb", address))
        .isEqualTo(
            DatabaseContext.newBuilder().setDatabase(root).setSourceDatabase(source).build());
  }

  @Test
  void contextNeedsItsFeatureAndTheEnginesOwnName() {
    assertThatThrownBy(() -> resolve(agreeing(), "ydb", "ydb://host/local"))
        .hasMessageContaining("database.context");
    assertThatThrownBy(() -> resolve(agreeing("database.context"), "ydbs", "ydbs://host/local"))
        .hasMessageContaining("serves only the engine");
  }

  @Test
  void emptyRequestsAreRefusedAndAnUnknownSessionClosesQuietly() {
    var rpcs = new SessionRpcs(NONE_OPEN, agreeing());

    assertThatThrownBy(() -> rpcs.open(OpenRequest.newBuilder().setEngine("ydb").build()))
        .hasMessageContaining("must have the form");
    assertThatThrownBy(() -> rpcs.close(CloseRequest.getDefaultInstance()))
        .hasMessageContaining("names no session");
    assertThat(rpcs.close(CloseRequest.newBuilder().setSessionId("stale").build()))
        .isEqualTo(Empty.getDefaultInstance());
  }

  @ParameterizedTest
  @CsvSource({
    "'', l, r, n, names no session",
    "s, '', r, n, needs a lock id",
    "s, l, '', n, a request id",
    "s, l, r, '', needs a name",
    "s, l, r, ' n', needs a name",
    "s, l, r, 'n\u00a0', needs a name",
    "s, l, r, 'a b', never opened the session"
  })
  void lockRequestsAreCheckedFirst(
      String session, String lock, String id, String name, String cause) {
    var scope = LockScope.newBuilder().setSessionId(session).setLockId(lock).setName(name);
    var request = LockRequest.newBuilder().setScope(scope).setRequestId(id).build();

    assertThatThrownBy(() -> new LockRpcs(NONE_OPEN, agreeing()).tryLock(request))
        .hasMessageContaining(cause);
  }

  @Test
  void offlineCallsLoadNoClassOfTheSdk() throws Exception {
    List<URL> classPath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      classPath.add(Path.of(entry).toUri().toURL());
    }
    List<String> loaded = new ArrayList<>();
    try (var fresh =
        new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            loaded.add(name);
            return super.findClass(name);
          }
        }) {
      ((Runnable) fresh.loadClass(OfflineRun.class.getName()).getConstructor().newInstance()).run();
    }

    assertThat(loaded)
        .contains("ptahydb.database.connection.Address")
        .noneMatch(name -> name.startsWith("tech.ydb.") && !name.startsWith("tech.ydb.proto."));
  }

  /** A provider's life without a session. */
  public static final class OfflineRun implements Runnable {
    @Override
    public void run() {
      try (var provider = new Provider()) {
        provider.service();
        resolve(agreeing("database.context"), "ydb", "ydb://u:p@host/local?go_balancer=disable");
      }
    }
  }
}
