package ptahydb.database.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import ptahydb.kernel.Reason;

/** OAuth 2.0 token exchange (RFC 8693), set up by the key file that all of YDB's SDKs read. */
final class TokenExchange {
  private static final String OAUTH = "urn:ietf:params:oauth:";

  private final StringJoiner form = new StringJoiner("&");
  private final Instant now;

  private TokenExchange(Instant now) {
    this.now = now;
  }

  static Token make(Document file, Variables variables, Instant now) {
    Document answer =
        new Issuer(
                Reason.of("the token exchange service"),
                file.text("token-endpoint"),
                Reason.of("check the credentials, audience and scope in the key file"),
                variables.all())
            .post("application/x-www-form-urlencoded", new TokenExchange(now).request(file));
    if (!answer.text("token_type").equalsIgnoreCase("Bearer")) {
      throw answer.needs("token_type", "Bearer");
    }
    // Unlike any other token, YDB takes this one with its type in front.
    return new Token(
        "Bearer " + answer.text("access_token"), Duration.ofSeconds(answer.number("expires_in")));
  }

  private byte[] request(Document file) {
    add("grant_type", file.optional("grant-type").orElse(OAUTH + "grant-type:token-exchange"));
    add(
        "requested_token_type",
        file.optional("requested-token-type").orElse(OAUTH + "token-type:access_token"));
    file.texts("res").forEach(resource -> add("resource", resource));
    file.texts("aud").forEach(audience -> add("audience", audience));
    add("scope", String.join(" ", file.texts("scope")));
    for (String party : List.of("subject", "actor")) {
      file.object(party + "-credentials").ifPresent(proof -> addProof(party + "_token", proof));
    }
    return form.toString().getBytes(UTF_8);
  }

  private void addProof(String field, Document proof) {
    switch (proof.text("type").toUpperCase(Locale.ROOT)) {
      case "FIXED" -> {
        add(field, proof.text("token"));
        add(field + "_type", proof.text("token-type"));
      }
      case "JWT" -> {
        add(field, sign(proof));
        add(field + "_type", OAUTH + "token-type:jwt");
      }
      default -> throw proof.needs("type", "JWT or FIXED");
    }
  }

  private String sign(Document proof) {
    String algorithm = proof.text("alg").toUpperCase(Locale.ROOT);
    if (!Jwt.ALGORITHMS.matcher(algorithm).matches()) {
      throw proof.needs("alg", "RS, PS, ES or HS followed by 256, 384 or 512");
    }
    Duration life =
        proof.has("ttl")
            ? proof.read("ttl", "a duration such as 1h or 1m30s", ttl -> Duration.parse("PT" + ttl))
            : Jwt.USUAL_LIFE;
    var jwt = new Jwt(algorithm, proof.optional("kid"), now, life);
    for (String claim : List.of("iss", "sub", "aud", "jti")) {
      jwt.claim(claim, proof.texts(claim));
    }
    return proof.read(
        "private-key", "a key of the algorithm, in PEM or, for HS, in Base64", jwt::signedWith);
  }

  private void add(String field, String value) {
    if (!value.isEmpty()) {
      form.add(field + "=" + URLEncoder.encode(value, UTF_8));
    }
  }
}
