package ptahydb.plugin.bootstrap;

import io.netty.handler.ssl.ApplicationProtocolConfig;
import io.netty.handler.ssl.ApplicationProtocolConfig.Protocol;
import io.netty.handler.ssl.ApplicationProtocolConfig.SelectedListenerFailureBehavior;
import io.netty.handler.ssl.ApplicationProtocolConfig.SelectorFailureBehavior;
import io.netty.handler.ssl.ApplicationProtocolNames;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.IdentityCipherSuiteFilter;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContext;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.cert.Certificate;
import java.time.Instant;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;

/**
 * The listener's TLS: a fresh key of ours, and the host's certificate as the only one accepted. It
 * uses the JDK's TLS because BoringSSL refuses the host's P-521 key.
 */
record MutualTls(SslContext context, Certificate certificate) {
  private static final String TRUST_STORE = "javax.net.ssl.trustStore";

  /** Without the optimizing compiler's intrinsics, ChaCha20 is several times faster than AES. */
  private static final List<String> CIPHERS =
      List.of(
          "TLS_CHACHA20_POLY1305_SHA256",
          "TLS_AES_128_GCM_SHA256",
          "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256");

  static MutualTls accepting(Certificate host) throws GeneralSecurityException {
    KeyPair keys = KeyPairGenerator.getInstance(SelfSignedCertificate.ALGORITHM).generateKeyPair();
    var certificate = SelfSignedCertificate.of(keys, Instant.now());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(
        new KeyManager[] {new OneKeyManager(keys.getPrivate(), certificate)},
        new TrustManager[] {new PinnedClient(host)},
        null);
    return new MutualTls(withoutLoadingRoots(tls), certificate);
  }

  /** Netty probes a default context on first use, which would parse every public root. */
  private static SslContext withoutLoadingRoots(SSLContext tls) {
    String configured = System.setProperty(TRUST_STORE, "NONE");
    try {
      return forHttp2(tls);
    } finally {
      if (configured == null) {
        System.clearProperty(TRUST_STORE);
      } else {
        System.setProperty(TRUST_STORE, configured);
      }
    }
  }

  private static SslContext forHttp2(SSLContext tls) {
    return new JdkSslContext(
        tls,
        /* isClient= */ false,
        CIPHERS,
        IdentityCipherSuiteFilter.INSTANCE,
        new ApplicationProtocolConfig(
            Protocol.ALPN,
            SelectorFailureBehavior.NO_ADVERTISE,
            SelectedListenerFailureBehavior.ACCEPT,
            ApplicationProtocolNames.HTTP_2),
        ClientAuth.REQUIRE,
        new String[] {"TLSv1.3", "TLSv1.2"},
        /* startTls= */ false);
  }
}
