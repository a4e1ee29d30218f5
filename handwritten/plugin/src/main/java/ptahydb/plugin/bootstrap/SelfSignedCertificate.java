package ptahydb.plugin.bootstrap;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;
import javax.security.auth.x500.X500Principal;

/**
 * The certificate of one process, for {@code localhost} (RFC 5280, RFC 8410). The JDK has no public
 * certificate builder, and a library's would cost every Ptah command a quarter of a second.
 */
final class SelfSignedCertificate {
  static final String ALGORITHM = "Ed25519";

  private static final int INTEGER = 0x02;
  private static final int BIT_STRING = 0x03;
  private static final int OCTET_STRING = 0x04;
  private static final int OBJECT_ID = 0x06;
  private static final int GENERALIZED_TIME = 0x18;
  private static final int SEQUENCE = 0x30;
  private static final int DNS_NAME = 0x82;
  private static final int VERSION = 0xa0;
  private static final int EXTENSIONS = 0xa3;

  private static final String ED25519_ID = "2b6570";
  private static final String ALTERNATIVE_NAME_ID = "551d11";
  private static final Duration CLOCK_SLACK = Duration.ofDays(1);

  /** RFC 5280's spelling of no expiry: the key ends with the process. */
  private static final String NEVER = "99991231235959Z";

  private SelfSignedCertificate() {}

  static X509Certificate of(KeyPair keys, Instant now) throws GeneralSecurityException {
    byte[] algorithm = der(SEQUENCE, objectId(ED25519_ID));
    byte[] name = new X500Principal("CN=localhost").getEncoded();
    byte[] hostNames = der(SEQUENCE, der(DNS_NAME, "localhost".getBytes(US_ASCII)));
    byte[] extension = der(SEQUENCE, objectId(ALTERNATIVE_NAME_ID), der(OCTET_STRING, hostNames));
    String since =
        DateTimeFormatter.ofPattern("uuuuMMddHHmmss'Z'", Locale.ROOT)
            .format(now.minus(CLOCK_SLACK).atOffset(ZoneOffset.UTC));
    byte[] body =
        der(
            SEQUENCE,
            der(VERSION, der(INTEGER, new byte[] {2})),
            der(INTEGER, new byte[] {1}),
            algorithm,
            name,
            der(SEQUENCE, time(since), time(NEVER)),
            name,
            keys.getPublic().getEncoded(),
            der(EXTENSIONS, der(SEQUENCE, extension)));

    Signature signer = Signature.getInstance(ALGORITHM);
    signer.initSign(keys.getPrivate());
    signer.update(body);
    byte[] unusedBits = {0};
    byte[] signed = der(SEQUENCE, body, algorithm, der(BIT_STRING, unusedBits, signer.sign()));
    return (X509Certificate)
        CertificateFactory.getInstance("X.509")
            .generateCertificate(new ByteArrayInputStream(signed));
  }

  private static byte[] objectId(String hex) {
    return der(OBJECT_ID, HexFormat.of().parseHex(hex));
  }

  private static byte[] time(String text) {
    return der(GENERALIZED_TIME, text.getBytes(US_ASCII));
  }

  /** A tag, the shortest form of a length below 65,536, and the content. */
  private static byte[] der(int tag, byte[]... parts) {
    int length = 0;
    for (byte[] part : parts) {
      length += part.length;
    }
    var out = new ByteArrayOutputStream();
    out.write(tag);
    if (length > 0xff) {
      out.write(0x82);
      out.write(length >> 8);
    } else if (length > 0x7f) {
      out.write(0x81);
    }
    out.write(length);
    for (byte[] part : parts) {
      out.writeBytes(part);
    }
    return out.toByteArray();
  }
}
