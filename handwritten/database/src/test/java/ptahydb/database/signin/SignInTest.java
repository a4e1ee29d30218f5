package ptahydb.database.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.Signature;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.database.testing.Keys;
import ptahydb.database.testing.MockIssuer;
import ptahydb.kernel.Refusal;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SignInTest {
  private static final JsonMapper JSON = JsonMapper.shared();
  private static final BouncyCastleProvider VERIFIER = new BouncyCastleProvider();
  private static final String KEY = "YDB_SERVICE_ACCOUNT_KEY_CREDENTIALS";
  private static final String KEY_FILE = "YDB_SERVICE_ACCOUNT_KEY_FILE_CREDENTIALS";
  private static final String METADATA = "YDB_METADATA_CREDENTIALS";
  private static final String OAUTH2 = "YDB_OAUTH2_KEY_FILE";

  @TempDir Path directory;
  @AutoClose private final MockIssuer issuer = new MockIssuer();

  @BeforeEach
  void issueTokens() {
    issuer.issue("issued", 700);
  }

  @Test
  void serviceAccountKeySignsARequestForTheIamService() throws Exception {
    Token token = signIn(KEY_FILE, file(Keys.serviceAccount("")));

    assertThat(token).isEqualTo(new Token("issued", Duration.ofMinutes(10)));
    var request = issuer.requests.getFirst();
    assertThat(request.method()).isEqualTo("POST");
    String jwt = JSON.readTree(request.body()).get("jwt").asString();
    assertThat(part(jwt, 0)).isEqualTo(json("{'typ':'JWT','alg':'PS256','kid':'key1'}"));
    assertThat(part(jwt, 1))
        .isEqualTo(
            json(
                "{'iat':100,'exp':3700,'iss':'robot','aud':'https://iam.api.cloud.yandex.net/iam/v1/tokens'}"));
    assertSigned(jwt, "SHA256withRSAandMGF1", Keys.RSA);
  }

  @Test
  void metadataServiceIsAskedWithItsHeader() {
    assertThat(signIn(METADATA, "1")).isEqualTo(new Token("issued", Duration.ofSeconds(700)));
    assertThat(issuer.requests.getFirst().headers().get("Metadata-Flavor")).containsOnly("Google");
  }

  @Test
  void exchangeSendsTheFormOfRfc8693() throws IOException {
    String file =
        exchange(
            """
            "res": "r", "aud": ["a1", "a&2"], "scope": ["s1", "s2"],
            "subject-credentials": {"type": "fixed", "token": "who=me", "token-type": "t1"},
            "actor-credentials": {"type": "FIXED", "token": "agent", "token-type": "t2"}\
            """);

    assertThat(signIn(OAUTH2, file)).isEqualTo(new Token("Bearer issued", Duration.ofSeconds(700)));
    assertThat(form())
        .containsExactlyInAnyOrder(
            "grant_type=urn:ietf:params:oauth:grant-type:token-exchange",
            "requested_token_type=urn:ietf:params:oauth:token-type:access_token",
            "resource=r",
            "audience=a1",
            "audience=a&2",
            "scope=s1 s2",
            "subject_token=who=me",
            "subject_token_type=t1",
            "actor_token=agent",
            "actor_token_type=t2");
  }

  @ParameterizedTest
  @CsvSource({
    "RS256, SHA256withRSA, true",
    "rs384, SHA384withRSA, false",
    "PS512, SHA512withRSAandMGF1, false",
    "ES256, SHA256withPLAIN-ECDSA, true",
    "ES256, SHA256withPLAIN-ECDSA, false",
    "ES384, SHA384withPLAIN-ECDSA, false",
    "ES512, SHA512withPLAIN-ECDSA, false"
  })
  void exchangeSignsWithEachKindOfKey(String algorithm, String signature, boolean pkcs8)
      throws Exception {
    KeyPair keys =
        algorithm.startsWith("ES")
            ? Keys.generate("EC", Integer.parseInt(algorithm.substring(2).replace("512", "521")))
            : Keys.RSA;

    assertSigned(subjectToken(algorithm, Keys.pem(keys, pkcs8)), signature, keys);
  }

  @Test
  void exchangeStatesTheFilesClaimsUnderASharedSecret() throws Exception {
    String jwt =
        subjectToken("HS256", Base64.getEncoder().encodeToString("shared".getBytes(UTF_8)));

    assertThat(part(jwt, 1))
        .isEqualTo(json("{'iat':100,'exp':190,'iss':'i','sub':'s','aud':['a','b'],'jti':'j'}"));
    assertThat(form()).contains("subject_token_type=urn:ietf:params:oauth:token-type:jwt");
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec("shared".getBytes(UTF_8), "HmacSHA256"));
    assertThat(decode(jwt, 2)).isEqualTo(mac.doFinal(signedPart(jwt)));
  }

  @Test
  void firstMethodThatIsSetWins() throws IOException {
    List<String> set =
        new ArrayList<>(
            List.of(
                KEY,
                Keys.serviceAccount(""),
                METADATA,
                "1",
                "YDB_ACCESS_TOKEN_CREDENTIALS",
                "given\n",
                "YDB_STATIC_CREDENTIALS_USER",
                "ann",
                OAUTH2,
                exchange("\"aud\": \"a\""),
                "YDB_USER",
                "bob",
                "YDB_STATIC_CREDENTIALS_PASSWORD",
                "p1",
                "YDB_PASSWORD",
                "p2"));

    for (String expected :
        List.of("issued", "issued", "given", "ann:p1", "Bearer issued", "bob:p2")) {
      assertThat(signIn(set.toArray(String[]::new)).text()).isEqualTo(expected);
      set.subList(0, 2).clear();
    }
    assertThat(issuer.requests)
        .extracting(MockIssuer.Request::path)
        .containsExactly("/iam", "/metadata", "/exchange");
  }

  @ParameterizedTest
  @CsvSource({
    "UNRELATED, 1",
    "YDB_ANONYMOUS_CREDENTIALS, 1",
    "YDB_METADATA_CREDENTIALS, 0",
    "YDB_ACCESS_TOKEN_CREDENTIALS, ''",
    "YDB_STATIC_CREDENTIALS_PASSWORD, canary"
  })
  void withoutAMethodNothingIsTried(String name, String value) {
    assertRefused("was given no credential", name, value);
    assertThat(issuer.requests).isEmpty();
  }

  @Test
  void brokenMethodIsNeverReplacedByTheNext() {
    assertRefused(KEY_FILE + " names cannot be read", KEY_FILE, "/canary", METADATA, "1");
    assertRefused(KEY + " is not a JSON object", KEY, "canary", METADATA, "1");
    assertRefused("lacks \"service_account_id\"", KEY, "{\"id\": \"canary\"}");
    assertRefused(
        "\"private_key\" must be an RSA key",
        KEY,
        "{\"id\": \"a\", \"service_account_id\": \"b\", \"private_key\": \"canary\"}");
    assertRefused("not printable ASCII", "YDB_ACCESS_TOKEN_CREDENTIALS", "canary\r\nHost: x");
    assertRefused("must start with https://", METADATA, "1", "PTAH_YDB_METADATA_URL", "canary:80");
    assertThat(issuer.requests).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "canary"                                             | must be an object
          {"type": "canary"}                                   | "type" must be JWT or FIXED
          {"type": "FIXED", "token": "canary"}                 | lacks "token-type"
          {"type": "JWT", "alg": "none"}                       | "alg" must be
          {"type": "JWT", "alg": "HS256", "ttl": "canary"}     | "ttl" must be a duration
          {"type": "JWT", "alg": "ES256", "private-key": "canary"} | "private-key" must be a key
          """)
  void brokenExchangeFileIsRefusedByMember(String subject, String cause) throws IOException {
    assertRefused(cause, OAUTH2, exchange("\"subject-credentials\": " + subject));
    assertThat(issuer.requests).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          401 | canary                                              | HTTP 401; check the credentials
          503 | canary                                              | answered HTTP 503
          307 | canary                                              | answered HTTP 307
          200 | <canary>                                            | is not a JSON object
          200 | {"token_type": "canary"}                            | "token_type" must be Bearer
          200 | {"token_type": "Bearer", "access_token": "canary"}  | lacks "expires_in"
          200 | {"token_type": "Bearer", "access_token": "canary\\n", "expires_in": 9} | printable
          """)
  void badAnswerIsRefusedAndNeverQuotedOrFollowed(int status, String answer, String cause)
      throws IOException {
    issuer.answer(status, answer);

    assertRefused(cause, OAUTH2, exchange("\"aud\": \"a\""));
    assertThat(issuer.requests).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"iat": 5000, "exp": 5060, "sub": "???>>>"} | 60
          {"exp": 400}                                | 300
          {"exp": 40}                                 | 0
          not JSON                                    | 3600
          """)
  void loginLastsAsItsClaimsSay(String claims, int seconds) {
    String jwt = "e30." + Base64.getUrlEncoder().encodeToString(claims.getBytes(UTF_8)) + ".x";

    assertThat(Token.ofLogin(jwt, Instant.ofEpochSecond(100)).life()).hasSeconds(seconds);
  }

  private Token signIn(String... variables) {
    return new Variables(issuer.environment(variables))
        .signIn((user, password) -> Token.fixed(user + ":" + password), Instant.ofEpochSecond(100));
  }

  private void assertRefused(String cause, String... variables) {
    assertThatThrownBy(() -> signIn(variables))
        .isInstanceOf(Refusal.class)
        .hasNoCause()
        .message()
        .contains(cause)
        .doesNotContain("canary", "127.0.0.1")
        .hasSizeLessThan(450);
  }

  private String file(String content) throws IOException {
    return Files.writeString(Files.createTempFile(directory, "key", ""), content).toString();
  }

  private String exchange(String members) throws IOException {
    return file("{\"token-endpoint\": \"" + issuer.url() + "/exchange\", " + members + "}");
  }

  private String subjectToken(String algorithm, String key) throws IOException {
    var proof = json("{'type':'JWT','ttl':'1m30s','iss':'i','sub':'s','aud':['a','b'],'jti':'j'}");
    proof.asObject().put("alg", algorithm).put("private-key", key);
    signIn(OAUTH2, exchange("\"subject-credentials\": " + proof));
    return form().stream()
        .filter(field -> field.startsWith("subject_token="))
        .map(field -> field.substring(field.indexOf('=') + 1))
        .findFirst()
        .orElseThrow();
  }

  private List<String> form() {
    return Stream.of(issuer.requests.getLast().body().split("&", -1))
        .map(field -> URLDecoder.decode(field, UTF_8))
        .toList();
  }

  private static void assertSigned(String jwt, String algorithm, KeyPair keys)
      throws GeneralSecurityException {
    Signature verifier = Signature.getInstance(algorithm, VERIFIER);
    verifier.initVerify(keys.getPublic());
    verifier.update(signedPart(jwt));
    assertThat(verifier.verify(decode(jwt, 2))).isTrue();
  }

  private static byte[] signedPart(String jwt) {
    return jwt.substring(0, jwt.lastIndexOf('.')).getBytes(UTF_8);
  }

  private static byte[] decode(String jwt, int index) {
    return Base64.getUrlDecoder().decode(jwt.split("\\.", -1)[index]);
  }

  private static JsonNode part(String jwt, int index) {
    return JSON.readTree(decode(jwt, index));
  }

  private static JsonNode json(String singleQuoted) {
    return JSON.readTree(singleQuoted.replace('\'', '"'));
  }
}
