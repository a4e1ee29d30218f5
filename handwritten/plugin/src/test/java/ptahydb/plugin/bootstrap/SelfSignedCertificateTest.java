package ptahydb.plugin.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.KeyPairGenerator;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class SelfSignedCertificateTest {
  @Test
  void itNamesLocalhostAndIsSignedByItsOwnKey() throws Exception {
    var keys = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();

    var certificate = SelfSignedCertificate.of(keys, Instant.parse("2030-03-02T04:05:06Z"));

    certificate.verify(keys.getPublic());
    assertThat(certificate.getPublicKey()).isEqualTo(keys.getPublic());
    assertThat(certificate.getVersion()).isEqualTo(3);
    assertThat(certificate.getSubjectAlternativeNames()).containsExactly(List.of(2, "localhost"));
    assertThat(certificate.getNotBefore().toInstant()).isEqualTo("2030-03-01T04:05:06Z");
    assertThat(certificate.getNotAfter().toInstant()).isEqualTo("9999-12-31T23:59:59Z");
  }
}
