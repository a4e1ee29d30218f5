package ptahydb.database.connection;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import ptahydb.database.signin.Token;
import ptahydb.kernel.Refusal;

/**
 * The token that a connection presents, replaced between calls once half its life has passed. No
 * call is ever repeated for a new token's sake.
 */
final class Ticket {
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(10);

  private final Supplier<Optional<Token>> signIn;
  private final Clock clock;
  private volatile Optional<Token> token = Optional.empty();
  private volatile Instant due = Instant.MIN;
  private Instant expires = Instant.MIN;

  /** Signs in, or refuses. An anonymous connection gets no token. */
  Ticket(Supplier<Optional<Token>> signIn, Clock clock) {
    this.signIn = signIn;
    this.clock = clock;
    renew();
  }

  Optional<String> text() {
    return token.map(Token::text);
  }

  /** Refuses only if the token has expired: until then, an issuer that is down stops nothing. */
  synchronized void renewIfDue() {
    if (clock.wall().isBefore(due) && clock.wall().isBefore(expires)) {
      return;
    }
    try {
      renew();
    } catch (Refusal refusal) {
      if (!clock.wall().isBefore(expires)) {
        throw refusal.about("the token has expired and was not renewed");
      }
      due = clock.wall().plus(PAUSE_AFTER_FAILURE);
    }
  }

  /** The server turned the token away, as it does a revoked one: the next call gets another. */
  void rejected() {
    due = Instant.MIN;
  }

  // By the wall clock, since a token ages while the machine is suspended.
  private synchronized void renew() {
    Instant asked = clock.wall();
    token = signIn.get();
    due = token.map(fresh -> asked.plus(fresh.life().dividedBy(2))).orElse(Instant.MAX);
    expires = token.map(fresh -> asked.plus(fresh.life())).orElse(Instant.MAX);
  }
}
