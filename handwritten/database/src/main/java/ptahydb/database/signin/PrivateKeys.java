package ptahydb.database.signin;

import com.google.protobuf.ByteString;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a private key in PEM. Java takes only PKCS #8, so OpenSSL's older forms are wrapped. */
final class PrivateKeys {
  // Not anchored: Yandex Cloud puts a line of text before the key.
  private static final Pattern PEM =
      Pattern.compile("-----BEGIN (?<older>RSA |EC )?PRIVATE KEY-----(?<body>[^-]+)-----END");
  private static final int SEQUENCE = 0x30;
  private static final int OCTET_STRING = 0x04;
  private static final ByteString VERSION_0 = ByteString.fromHex("020100");

  /** The kinds of key, each with its AlgorithmIdentifier (RFC 3279, RFC 5480). */
  enum Kind {
    RSA("RSA", "300d06092a864886f70d0101010500"),
    P256("EC", "301306072a8648ce3d020106082a8648ce3d030107"),
    P384("EC", "301006072a8648ce3d020106052b81040022"),
    P521("EC", "301006072a8648ce3d020106052b81040023");

    private final String algorithm;
    private final String identifier;

    Kind(String algorithm, String identifier) {
      this.algorithm = algorithm;
      this.identifier = identifier;
    }
  }

  private PrivateKeys() {}

  static PrivateKey read(String pem, Kind kind) throws GeneralSecurityException {
    Matcher block = PEM.matcher(pem);
    if (!block.find()) {
      throw new IllegalArgumentException();
    }
    ByteString key = ByteString.copyFrom(Base64.getMimeDecoder().decode(block.group("body")));
    if (block.group("older") != null) {
      ByteString header = VERSION_0.concat(ByteString.fromHex(kind.identifier));
      key = der(SEQUENCE, header.concat(der(OCTET_STRING, key)));
    }
    return KeyFactory.getInstance(kind.algorithm)
        .generatePrivate(new PKCS8EncodedKeySpec(key.toByteArray()));
  }

  private static ByteString der(int tag, ByteString content) {
    int size = content.size();
    String form = size < 0x80 ? "%02x%02x" : size < 0x100 ? "%02x81%02x" : "%02x82%04x";
    return ByteString.fromHex(form.formatted(tag, size)).concat(content);
  }
}
