package ptahydb.kernel.yql;

import java.util.ArrayDeque;
import java.util.Deque;
import ptahydb.kernel.yql.Token.Kind;

/**
 * Follows the bodies that hold statements of their own, to tell which semicolons end a statement of
 * the text: a definition's, a {@code DO BEGIN} block's and a lambda's.
 */
public final class Bodies {
  private enum Body {
    DEFINITION,
    BLOCK,
    BRACES
  }

  /** The keywords just read, where they may be the start of a body's opening or closing words. */
  private enum Lead {
    NONE,
    DO,
    DEFINE,
    DEFINE_WHAT,
    END,
    END_DO
  }

  private final Deque<Body> open = new ArrayDeque<>();
  private Lead lead = Lead.NONE;

  /** Takes the text's next significant token and says whether a statement ends at it. */
  public boolean endsStatement(Token token) {
    boolean separator = token.kind() == Kind.SEMICOLON || token.kind() == Kind.END;
    // CASE ... END may stand right before DO, so END DO closes only where a block can end.
    if (lead == Lead.END_DO && (separator || token.is("ELSE") || token.is("END"))) {
      close(Body.BLOCK);
    }
    lead = follow(token);
    return separator && open.isEmpty();
  }

  /** Whether a body is still waiting for its end. */
  public boolean isOpen() {
    return !open.isEmpty();
  }

  private Lead follow(Token token) {
    if (token.kind() == Kind.WORD) {
      return followWord(token);
    }
    if (token.is("{")) {
      open.push(Body.BRACES);
    } else if (token.is("}")) {
      close(Body.BRACES);
    } else if (lead == Lead.DEFINE_WHAT && token.kind() == Kind.PARAMETER) {
      open.push(Body.DEFINITION);
    }
    return Lead.NONE;
  }

  private Lead followWord(Token word) {
    if (word.is("END")) {
      return Lead.END;
    }
    if (word.is("DO")) {
      return lead == Lead.END ? Lead.END_DO : Lead.DO;
    }
    if (word.is("DEFINE")) {
      if (lead != Lead.END) {
        return Lead.DEFINE;
      }
      close(Body.DEFINITION);
    } else if (lead == Lead.DEFINE && (word.is("ACTION") || word.is("SUBQUERY"))) {
      return Lead.DEFINE_WHAT;
    } else if ((lead == Lead.DO || lead == Lead.END_DO) && word.is("BEGIN")) {
      open.push(Body.BLOCK);
    }
    return Lead.NONE;
  }

  private void close(Body body) {
    if (open.peek() == body) {
      open.pop();
    }
  }
}
