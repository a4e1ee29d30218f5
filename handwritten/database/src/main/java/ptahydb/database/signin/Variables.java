package ptahydb.database.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ptahydb.kernel.Reason.term;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;

/** The provider's environment, as {@code use_env_credentials} reads it. */
public record Variables(Map<String, String> all) {
  /**
   * Gets a token by the first method that is set, in the order of YDB's Go SDK. Where that SDK goes
   * on anonymously, and others try the metadata service, this refuses. Files are read anew each
   * time, so a renewal sees a rotated key.
   *
   * @param logIn trades a user and a password at the database
   */
  public Token signIn(BiFunction<String, String, Token> logIn, Instant now) {
    return inline("YDB_SERVICE_ACCOUNT_KEY_CREDENTIALS")
        .or(() -> file("YDB_SERVICE_ACCOUNT_KEY_FILE_CREDENTIALS"))
        .map(key -> YandexCloud.byKey(key, this, now))
        .or(() ->
            get("YDB_METADATA_CREDENTIALS")
                .filter("1"::equals)
                .map(_ -> YandexCloud.byMetadata(this)))
        .or(() -> get("YDB_ACCESS_TOKEN_CREDENTIALS").map(String::strip).map(Token::fixed))
        .or(() -> user("YDB_STATIC_CREDENTIALS_USER", "YDB_STATIC_CREDENTIALS_PASSWORD", logIn))
        .or(() -> file("YDB_OAUTH2_KEY_FILE").map(file -> TokenExchange.make(file, this, now)))
        .or(() -> user("YDB_USER", "YDB_PASSWORD", logIn))
        .orElseThrow(() ->
            Refusal.precondition(
                "the address has use_env_credentials, but the provider was given no credential. Ptah passes it only the \"environment\" of its manifest: list there YDB_SERVICE_ACCOUNT_KEY_FILE_CREDENTIALS, YDB_METADATA_CREDENTIALS=1, YDB_ACCESS_TOKEN_CREDENTIALS, YDB_STATIC_CREDENTIALS_USER or YDB_OAUTH2_KEY_FILE"));
  }

  /** An empty variable counts as unset: that is what CI makes of a missing secret. */
  Optional<String> get(String name) {
    return Optional.ofNullable(all.get(name)).filter(value -> !value.isBlank());
  }

  private Optional<Token> user(
      String user, String password, BiFunction<String, String, Token> logIn) {
    return get(user).map(name -> logIn.apply(name, all.getOrDefault(password, "")));
  }

  private Optional<Document> inline(String name) {
    return get(name).map(json -> Document.parse(Reason.of("%s", term(name)), json.getBytes(UTF_8)));
  }

  private Optional<Document> file(String name) {
    Reason title = Reason.of("the file that %s names", term(name));
    return get(name)
        .map(path -> {
          try {
            return Document.parse(title, Files.readAllBytes(Path.of(path)));
          } catch (IOException | InvalidPathException _) {
            throw Refusal.precondition("%s cannot be read", title);
          }
        });
  }

  @Override
  public String toString() {
    return "Variables[hidden]";
  }
}
