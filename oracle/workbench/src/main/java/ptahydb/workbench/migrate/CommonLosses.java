package ptahydb.workbench.migrate;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ptahydb.wire.LintFact;
import ptahydb.wire.LintStatement;

/** The destructive statements that Ptah finds by their words, since every engine has them. */
final class CommonLosses {
  private static final Pattern TABLE =
      Pattern.compile("(CREATE|DROP) TABLE (?:IF (?:NOT )?EXISTS )?(`[^`]*`|\\S+).*");
  private static final Pattern ALTERATION =
      Pattern.compile("ALTER TABLE .* DROP (?!(INDEX|CHANGEFEED|DEFAULT)\\b).*");

  private final Set<String> created = new HashSet<>();

  /** Takes the statements of one file in order: a table that the file made may be dropped. */
  Optional<String> lossIn(LintStatement statement) {
    String words = String.join(" ", statement.getWordsList());
    Matcher table = TABLE.matcher(words);
    if (table.matches()) {
      String name = table.group(2);
      if (table.group(1).equals("CREATE")) {
        created.add(name);
      } else if (!created.contains(name) && !endsRebuild(statement)) {
        return Optional.of("dropping a table loses its rows");
      }
    }
    if (ALTERATION.matcher(words).matches()) {
      return Optional.of("dropping a column, or its NOT NULL, loses its values or their guard");
    }
    return Optional.of("truncating a table loses its rows")
        .filter(_ -> words.startsWith("TRUNCATE "));
  }

  private static boolean endsRebuild(LintStatement statement) {
    return statement.getEffectsList().stream()
        .anyMatch(effect -> effect.getFact() == LintFact.LINT_FACT_REBUILD_DROP);
  }
}
