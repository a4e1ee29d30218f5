package ptahydb.database.signin;

import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Pattern;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;

/**
 * What a call presents to YDB.
 *
 * @param life how long it lasts from the moment it was asked for
 */
public record Token(String text, Duration life) {
  // A header carries nothing but printable ASCII.
  private static final Pattern HEADER_VALUE = Pattern.compile("[!-~]([ -~]*[!-~])?");

  /** No issuer is known to go above 12 hours; the bound keeps an absurd answer from overflowing. */
  private static final Duration LONGEST_LIFE = Duration.ofDays(365);

  private static final Duration UNSTATED_LIFE = Duration.ofHours(1);

  public Token {
    if (!fitsHeader(text)) {
      throw Refusal.precondition("the token is not printable ASCII text");
    }
    life = Duration.ofSeconds(Math.clamp(life.toSeconds(), 0, LONGEST_LIFE.toSeconds()));
  }

  public static boolean fitsHeader(String text) {
    return HEADER_VALUE.matcher(text).matches();
  }

  /** One that the operator gave, and that nothing can replace. */
  public static Token fixed(String text) {
    return new Token(text, LONGEST_LIFE);
  }

  /** YDB's answer to a login: a JWT, whose own claims are the only word on its life. */
  public static Token ofLogin(String jwt, Instant now) {
    return new Token(jwt, statedLife(jwt, now).orElse(UNSTATED_LIFE));
  }

  private static Optional<Duration> statedLife(String jwt, Instant now) {
    try {
      byte[] payload = Base64.getUrlDecoder().decode(jwt.replaceAll("^[^.]*\\.|\\..*", ""));
      Document claims = Document.parse(Reason.of("the token"), payload);
      // Counting from the server's own time of issue leaves this machine's clock out.
      long issued = claims.has("iat") ? claims.number("iat") : now.getEpochSecond();
      return Optional.of(Duration.ofSeconds(claims.number("exp") - issued));
    } catch (IllegalArgumentException | Refusal _) {
      return Optional.empty();
    }
  }

  @Override
  public String toString() {
    return "Token[hidden]";
  }
}
