package ptahydb.database.signin;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.security.GeneralSecurityException;
import java.security.Signature;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import ptahydb.database.signin.PrivateKeys.Kind;
import ptahydb.kernel.Span;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Form;
import ptahydb.kernel.source.Declaration.Scalar;
import ptahydb.kernel.source.Json;

/** A JSON Web Token in the making, which proves to an issuer that its sender holds a key. */
final class Jwt {
  /** Those of RFC 7518, section 3.1. */
  static final Pattern ALGORITHMS = Pattern.compile("(RS|PS|ES|HS)(256|384|512)");

  static final Duration USUAL_LIFE = Duration.ofHours(1);

  private final String algorithm;
  private final List<Entry> header = new ArrayList<>();
  private final List<Entry> claims = new ArrayList<>();

  Jwt(String algorithm, Optional<String> keyId, Instant now, Duration life) {
    this.algorithm = algorithm;
    header.add(new Entry("typ", Declaration.text("JWT")));
    header.add(new Entry("alg", Declaration.text(algorithm)));
    keyId.ifPresent(id -> header.add(new Entry("kid", Declaration.text(id))));
    claims.add(new Entry("iat", seconds(now)));
    claims.add(new Entry("exp", seconds(now.plus(life))));
  }

  /** States one value as a string, several as a list, and none not at all. */
  void claim(String name, List<String> values) {
    List<Scalar> texts = values.stream().map(Declaration::text).toList();
    if (!texts.isEmpty()) {
      claims.add(
          new Entry(name, texts.size() == 1 ? texts.getFirst() : Declaration.sequence(texts)));
    }
  }

  /**
   * The key is PEM, or Base64 for an HS algorithm. One that does not fit is an illegal argument.
   */
  String signedWith(String key) {
    String content = part(header) + "." + part(claims);
    try {
      return content + "." + encode(signature(key, content.getBytes(US_ASCII)));
    } catch (GeneralSecurityException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private byte[] signature(String key, byte[] content) throws GeneralSecurityException {
    int bits = Integer.parseInt(algorithm.substring(2));
    if (algorithm.startsWith("HS")) {
      Mac mac = Mac.getInstance("HmacSHA" + bits);
      mac.init(new SecretKeySpec(Base64.getDecoder().decode(key.strip()), mac.getAlgorithm()));
      return mac.doFinal(content);
    }
    Signature signer = signer(bits);
    signer.initSign(PrivateKeys.read(key, keyKind()));
    signer.update(content);
    return signer.sign();
  }

  private Signature signer(int bits) throws GeneralSecurityException {
    if (!algorithm.startsWith("PS")) {
      String cipher = algorithm.startsWith("RS") ? "RSA" : "ECDSAinP1363Format";
      return Signature.getInstance("SHA" + bits + "with" + cipher);
    }
    String hash = "SHA-" + bits;
    Signature signer = Signature.getInstance("RSASSA-PSS");
    signer.setParameter(
        new PSSParameterSpec(
            hash,
            "MGF1",
            new MGF1ParameterSpec(hash),
            bits / Byte.SIZE,
            PSSParameterSpec.TRAILER_FIELD_BC));
    return signer;
  }

  private Kind keyKind() {
    return switch (algorithm) {
      case "ES256" -> Kind.P256;
      case "ES384" -> Kind.P384;
      case "ES512" -> Kind.P521;
      default -> Kind.RSA;
    };
  }

  private static Scalar seconds(Instant time) {
    return new Scalar(Form.NUMBER, Long.toString(time.getEpochSecond()), Span.NOWHERE);
  }

  private static String part(List<Entry> members) {
    return encode(Json.write(Declaration.mapping(members)));
  }

  private static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
