package ptahydb.engine.dev;

import ptahydb.kernel.Reason;
import ptahydb.kernel.yql.Token;

/**
 * Something in a text whose effects cannot be shown to stay in a dev database.
 *
 * @param operation a noun phrase, which Ptah sets into its own sentence
 */
public record Escape(Kind kind, Token at, Reason operation) {
  /** Why it is one, which decides who may allow it. */
  public enum Kind {
    /** It changes something elsewhere on the server, or may. */
    OUTSIDE,
    /** It reads or writes beyond the server. */
    BEYOND_SERVER,
    /** It changes what the run relies on, leaves what no cleanup removes, or is not recognized. */
    UNSETTLING,
    /** The server may read the text otherwise than the guard does. */
    UNREADABLE;

    boolean isAllowed(boolean ownsServer, boolean trusted) {
      return switch (this) {
        case OUTSIDE -> ownsServer || trusted;
        case BEYOND_SERVER -> trusted;
        case UNSETTLING -> ownsServer;
        case UNREADABLE -> false;
      };
    }
  }
}
