package ptahydb.tests.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import ptahydb.sandbox.Sandbox;
import ptahydb.sandbox.core.Release;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.wire.Session;

/** Needs a server with a chosen release, flag and user, so it runs against the sandbox alone. */
class OpeningTest {
  @Test
  void sessionFollowsTheLoginTheReleaseAndTheFlags() throws IOException {
    var release = Release.of("25.1.4.7", Map.of("EnableVectorIndex", true));
    try (var sandbox =
        new Sandbox(new Sandbox.Options(0, release, Duration.ZERO, Map.of("alice", "secret")))) {
      RunningProvider provider = RunningProvider.shared();
      String address = sandbox.url().replace("ydb://", "ydb://alice:secret@");

      try (var opened = new ProviderSession(provider, address)) {
        Session session = opened.receipt();
        assertThat(session.getDatabase()).isEqualTo("/local");
        assertThat(session.getServerVersion()).isEqualTo("25.1.4.7");
        assertThat(session.getCapabilitiesMap())
            .containsEntry("vector_indexes", true)
            .containsEntry("wide_date_time_types", false)
            .doesNotContainKey("foreign_keys");
      }
      assertThatThrownBy(() -> new ProviderSession(provider, address.replace("secret", "canary")))
          .hasMessageContaining("the password is wrong")
          .hasMessageNotContaining("canary");
      assertThatThrownBy(
              () -> new ProviderSession(provider, address.replace("/local", "/elsewhere")))
          .hasMessageContaining("database does not exist");
    }
  }
}
