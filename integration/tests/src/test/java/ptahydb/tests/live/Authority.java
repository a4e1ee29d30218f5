package ptahydb.tests.live;

import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemWriter;
import ptahydb.sandbox.Listeners;

/** A private certificate authority that lasts for one test class. */
public final class Authority {
  private static final Duration DAY = Duration.ofDays(1);

  private final Path directory;
  private final X500Name name;
  private final KeyPair keys = newKeys("EC");

  public Authority(Path directory, String name) throws Exception {
    this.directory = directory;
    this.name = new X500Name("CN=" + name);
  }

  static KeyPair newKeys(String algorithm) throws Exception {
    return KeyPairGenerator.getInstance(algorithm).generateKeyPair();
  }

  /** The PEM file that an operator would be given. */
  public Path root() throws Exception {
    return sign(
        draft(name, keys, 1)
            .addExtension(Extension.basicConstraints, true, new BasicConstraints(true)));
  }

  /** A server's identity, which has expired if the days are negative. */
  public Listeners.Tls issue(String ipAddress, int daysLeft) throws Exception {
    KeyPair server = newKeys("EC");
    var names = new GeneralNames(new GeneralName(GeneralName.iPAddress, ipAddress));
    return Listeners.Tls.of(
        sign(
            draft(new X500Name("CN=node"), server, daysLeft)
                .addExtension(Extension.subjectAlternativeName, false, names)),
        privateKey(server));
  }

  Path privateKey(KeyPair pair) throws Exception {
    return pem("PRIVATE KEY", pair.getPrivate().getEncoded());
  }

  private X509v3CertificateBuilder draft(X500Name subject, KeyPair holder, int daysLeft) {
    Instant now = Instant.now();
    return new JcaX509v3CertificateBuilder(
        name,
        BigInteger.ONE,
        Date.from(now.minus(DAY.multipliedBy(10))),
        Date.from(now.plus(DAY.multipliedBy(daysLeft))),
        subject,
        holder.getPublic());
  }

  private Path sign(X509v3CertificateBuilder draft) throws Exception {
    var signer = new JcaContentSignerBuilder("SHA384withECDSA").build(keys.getPrivate());
    return pem("CERTIFICATE", draft.build(signer).getEncoded());
  }

  private Path pem(String label, byte[] der) throws Exception {
    Path file = Files.createTempFile(directory, "", ".pem");
    try (var out = new PemWriter(Files.newBufferedWriter(file))) {
      out.writeObject(new PemObject(label, der));
    }
    return file;
  }
}
