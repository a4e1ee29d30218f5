package ptahydb.database.signin;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ptahydb.kernel.Reason;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Json;

/** The two ways to a service account's token in Yandex Cloud. */
final class YandexCloud {
  private static final String TOKENS_PATH = "/iam/v1/tokens";

  /** Also the audience of the request, wherever that is sent. */
  private static final String IAM = "https://iam.api.cloud.yandex.net" + TOKENS_PATH;

  private static final String METADATA =
      "http://169.254.169.254/computeMetadata/v1/instance/service-accounts/default/token";

  private YandexCloud() {}

  /** Trades a request signed with the account's authorized key. */
  static Token byKey(Document key, Variables variables, Instant now) {
    var request = new Jwt("PS256", Optional.of(key.text("id")), now, Jwt.USUAL_LIFE);
    request.claim("iss", List.of(key.text("service_account_id")));
    request.claim("aud", List.of(IAM));
    String jwt = key.read("private_key", "an RSA key in PEM", request::signedWith);
    String address =
        variables
            .get("PTAH_YDB_IAM_URL")
            .or(() -> key.optional("endpoint").map(host -> "https://" + host + TOKENS_PATH))
            .orElse(IAM);
    Document answer =
        new Issuer(
                Reason.of("the IAM service"),
                address,
                Reason.of("check that the key still exists, and this machine's clock"),
                variables.all())
            .post(
                "application/json",
                Json.write(Declaration.mapping(List.of(new Entry("jwt", Declaration.text(jwt))))));
    Instant expires = answer.read("expiresAt", "a time", Instant::parse);
    return new Token(answer.text("iamToken"), Duration.between(now, expires));
  }

  /** Asks the virtual machine or function that the provider runs in. */
  static Token byMetadata(Variables variables) {
    Document answer =
        new Issuer(
                Reason.of("the metadata service"),
                variables.get("PTAH_YDB_METADATA_URL").orElse(METADATA),
                Reason.of("check that this machine has a service account"),
                variables.all())
            .get(Map.of("Metadata-Flavor", "Google"));
    return new Token(answer.text("access_token"), Duration.ofSeconds(answer.number("expires_in")));
  }
}
