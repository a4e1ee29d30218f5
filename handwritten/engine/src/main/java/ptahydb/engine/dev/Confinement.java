package ptahydb.engine.dev;

import java.util.Optional;
import ptahydb.kernel.Reason;
import ptahydb.kernel.yql.Lexer;
import ptahydb.kernel.yql.Splitter;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlFault;
import ptahydb.kernel.yql.YqlText;

/**
 * What a run may change: its dev database, unless it owns the server or the operator trusts its
 * text. The replay guard and a realm's own guard are this one judgement.
 */
public record Confinement(boolean ownsServer, boolean trusted) {
  /**
   * For a statement that Ptah is about to replay. Like Ptah's guard, it takes no setting at all.
   */
  public Optional<Escape> ofReplayed(String yql) {
    var lexer = new Lexer(YqlText.of(yql));
    for (Token token = lexer.next(); !token.significant(); token = lexer.next()) {
      if (token.kind() == Token.Kind.SETTING) {
        return Optional.of(
            new Escape(Escape.Kind.UNREADABLE, token, Reason.of("a --! translation setting")));
      }
    }
    return ofText(yql);
  }

  /** For a text that someone wrote, which names all that it changes by relative paths. */
  public Optional<Escape> ofText(String yql) {
    return first(yql, Optional.empty());
  }

  /** For a statement of the provider's own, which may also name a path under the root in full. */
  public Optional<Escape> ofPlanned(String yql, String root) {
    return first(yql, Optional.of(root));
  }

  private Optional<Escape> first(String yql, Optional<String> root) {
    try {
      return new Splitter(YqlText.of(yql))
          .stream()
              .flatMap(statement -> Escapes.in(statement, root).stream())
              .filter(escape -> !escape.kind().isAllowed(ownsServer, trusted))
              .findFirst();
    } catch (YqlFault fault) {
      return Optional.of(
          new Escape(
              Escape.Kind.UNREADABLE,
              fault.token(),
              Reason.of("a text that cannot be read (%s)", fault.reason())));
    }
  }
}
