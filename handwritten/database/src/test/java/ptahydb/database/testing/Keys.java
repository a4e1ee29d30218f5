package ptahydb.database.testing;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Map;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.util.io.pem.PemObject;
import tools.jackson.databind.json.JsonMapper;

/** Throwaway keys, in the forms that users hold them in. */
public final class Keys {
  public static final KeyPair RSA = generate("RSA", 2048);

  private Keys() {}

  public static KeyPair generate(String algorithm, int bits) {
    try {
      var generator = KeyPairGenerator.getInstance(algorithm);
      generator.initialize(bits);
      return generator.generateKeyPair();
    } catch (GeneralSecurityException e) {
      throw new AssertionError(e);
    }
  }

  /** {@code BEGIN PRIVATE KEY}, or else {@code BEGIN RSA PRIVATE KEY} and its like. */
  public static String pem(KeyPair keys, boolean pkcs8) {
    var text = new StringWriter();
    try (var pem = new JcaPEMWriter(text)) {
      Object key = keys.getPrivate();
      pem.writeObject(pkcs8 ? new PemObject("PRIVATE KEY", keys.getPrivate().getEncoded()) : key);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** An authorized key of Yandex Cloud, whose issuer is at the endpoint. */
  public static String serviceAccount(String endpoint) {
    String key = "A line before the key <key1>\n" + pem(RSA, true);
    return JsonMapper.shared()
        .writeValueAsString(
            Map.of(
                "id",
                "key1",
                "service_account_id",
                "robot",
                "private_key",
                key,
                "endpoint",
                endpoint));
  }
}
