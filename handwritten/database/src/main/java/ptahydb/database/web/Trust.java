package ptahydb.database.web;

import static ptahydb.kernel.Reason.term;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertPathValidatorException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateFactory;
import java.security.cert.CertificateNotYetValidException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;

/**
 * The certificate authorities of the machine the provider runs on, and the operator's own. The Java
 * runtime's store is never used: it is a copy of the build machine's.
 */
public final class Trust {
  /** As in OpenSSL and Go, this file replaces the system's bundle. */
  private static final String REPLACEMENT = "SSL_CERT_FILE";

  /** As in YDB's Go SDK, this file adds to it. */
  private static final String ADDITION = "YDB_SSL_ROOT_CERTIFICATES_FILE";

  private Trust() {}

  public static TrustManagerFactory load(Map<String, String> environment) {
    List<Certificate> roots = new ArrayList<>();
    named(environment, REPLACEMENT).or(Trust::systemRoots).ifPresent(roots::addAll);
    named(environment, ADDITION).ifPresent(roots::addAll);
    if (roots.isEmpty()) {
      throw Refusal.precondition(
          "this machine has no root certificates for TLS; install the system's, or set %s in the provider's manifest to a PEM file",
          term(ADDITION));
    }
    try {
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (Certificate root : roots) {
        store.setCertificateEntry("root" + store.size(), root);
      }
      var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      return trust;
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** What was wrong with the peer's certificate, if that is why a connection failed. */
  public static Optional<Reason> certificateFault(@Nullable Throwable failure) {
    if (causedBy(failure, CertificateExpiredException.class)
        || causedBy(failure, CertificateNotYetValidException.class)) {
      return Optional.of(Reason.of("has expired or is not valid yet, by this machine's clock"));
    }
    if (causedBy(failure, CertPathBuilderException.class)
        || causedBy(failure, CertPathValidatorException.class)) {
      return Optional.of(
          Reason.of(
              "is not trusted; for a private authority, set %s in the provider's manifest",
              term(ADDITION)));
    }
    // Java gives a wrong name no exception class of its own.
    return causedBy(failure, CertificateException.class)
        ? Optional.of(Reason.of("is not for this host, or not one for a server"))
        : Optional.empty();
  }

  public static boolean causedBy(@Nullable Throwable failure, Class<? extends Throwable> kind) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .anyMatch(kind::isInstance);
  }

  private static Optional<Collection<? extends Certificate>> named(
      Map<String, String> environment, String variable) {
    String file = environment.getOrDefault(variable, "");
    return file.isEmpty()
        ? Optional.empty()
        : Optional.of(
            read(file)
                .orElseThrow(() ->
                    Refusal.precondition(
                        "%s must name a readable PEM file of certificates", term(variable))));
  }

  private static Optional<Collection<? extends Certificate>> systemRoots() {
    return Stream.of(
            "/etc/ssl/certs/ca-certificates.crt", // Debian, Ubuntu, Alpine, Arch
            "/etc/pki/tls/certs/ca-bundle.crt", // Red Hat, Fedora
            "/etc/ssl/ca-bundle.pem", // SUSE
            "/etc/ssl/cert.pem") // macOS
        .flatMap(file -> read(file).stream())
        .findFirst();
  }

  private static Optional<Collection<? extends Certificate>> read(String file) {
    try (InputStream pem = Files.newInputStream(Path.of(file))) {
      var certificates = CertificateFactory.getInstance("X.509").generateCertificates(pem);
      return certificates.isEmpty() ? Optional.empty() : Optional.of(certificates);
    } catch (IOException | CertificateException | InvalidPathException _) {
      return Optional.empty();
    }
  }
}
