package ptahydb.kernel.model;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.term;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;

/** The refusal of a key that nothing takes, with the key that its author probably meant. */
public final class UnknownKey {
  private static final int LONGEST_SHOWN = 64;

  private UnknownKey() {}

  public static Refusal among(List<String> keys, String written) {
    // In {password:x} or password=x, YAML takes the value for a part of the key.
    String word =
        written.substring(0, Math.min(written.length(), LONGEST_SHOWN)).split("[:=\\s]", 2)[0];
    Mention shown = name(word.equals(written) ? word : word + "...");
    if (keys.isEmpty()) {
      return Refusal.invalid("unknown key %s; no key is taken here", shown);
    }
    Mention all = Reason.list(keys.stream().map(Reason::term).toList());
    return nearest(keys, word)
        .map(key ->
            Refusal.invalid(
                "unknown key %s; did you mean %s? The keys are %s", shown, term(key), all))
        .orElseGet(() -> Refusal.invalid("unknown key %s; the keys are %s", shown, all));
  }

  /** A key a few slips away, or else the only one that the word is a part of. */
  private static Optional<String> nearest(List<String> keys, String word) {
    String meant = lower(word);
    List<String> holding = keys.stream().filter(key -> lower(key).contains(meant)).toList();
    return keys.stream()
        .min(Comparator.comparingInt(key -> slips(lower(key), meant)))
        .filter(key -> slips(lower(key), meant) <= Math.max(2, key.length() / 4))
        .or(() -> holding.stream().findFirst().filter(_ -> holding.size() == 1));
  }

  private static String lower(String word) {
    return word.toLowerCase(Locale.ROOT);
  }

  /** The Levenshtein distance. */
  private static int slips(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < to.length(); j++) {
        int replaced = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replaced, Math.min(row[j], diagonal) + 1);
      }
    }
    return row[to.length()];
  }
}
