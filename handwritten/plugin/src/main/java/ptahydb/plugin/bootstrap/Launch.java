package ptahydb.plugin.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Map;

/** What the host states in the environment: who it is, and the certificate it will present. */
public record Launch(long hostPid, Certificate hostCertificate) {
  static final String PROTOCOL_VERSION = "1";

  private static final String COOKIE = "PTAH_PROVIDER_BOOTSTRAP";
  private static final String COOKIE_VALUE = "ptah-provider-experimental-1";
  private static final String PARENT = "PTAH_PROVIDER_PARENT_PID";
  private static final String CERTIFICATE = "PLUGIN_CLIENT_CERT";
  private static final String VERSIONS = "PLUGIN_PROTOCOL_VERSIONS";

  /** Whether a host, of any version, started the process. */
  public static boolean byHost(Map<String, String> environment) {
    return environment.containsKey(COOKIE);
  }

  public static Launch read(Map<String, String> environment) throws LaunchRefused {
    if (!COOKIE_VALUE.equals(environment.get(COOKIE))) {
      throw new LaunchRefused(COOKIE + " is not " + COOKIE_VALUE + ", the bootstrap it speaks");
    }
    String versions = environment.getOrDefault(VERSIONS, PROTOCOL_VERSION);
    if (!List.of(versions.split(",", -1)).contains(PROTOCOL_VERSION)) {
      throw new LaunchRefused(VERSIONS + " does not offer version " + PROTOCOL_VERSION);
    }
    return new Launch(
        parent(environment.getOrDefault(PARENT, "")),
        certificate(environment.getOrDefault(CERTIFICATE, "")));
  }

  private static long parent(String text) throws LaunchRefused {
    long pid;
    try {
      pid = Long.parseLong(text);
    } catch (NumberFormatException _) {
      throw new LaunchRefused(PARENT + " does not hold a process id");
    }
    // Orphans pass to process 1, so its being the parent would say nothing about the host.
    if (pid <= 1 || !ParentWatch.isParent(pid)) {
      throw new LaunchRefused(PARENT + " does not name the process that started it");
    }
    return pid;
  }

  private static Certificate certificate(String pem) throws LaunchRefused {
    try {
      return CertificateFactory.getInstance("X.509")
          .generateCertificate(new ByteArrayInputStream(pem.getBytes(UTF_8)));
    } catch (CertificateException _) {
      throw new LaunchRefused(CERTIFICATE + " holds no certificate, and it serves only mutual TLS");
    }
  }
}
