package ptahydb.engine.access;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import ptahydb.generated.Permission;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;

/** The spellings of a permission. */
public final class Permissions {
  private Permissions() {}

  /** A privilege as a schema or the host writes it: a name or keywords, in any case and spacing. */
  public static Optional<Permission> declared(String privilege) {
    String words = privilege.strip().replaceAll("\\s+", " ").toUpperCase(Locale.ROOT);
    return words.equals("ALL") || words.equals("ALL PRIVILEGES")
        ? Optional.of(Permission.FULL)
        : find(one -> one.keywords().equals(words) || one.key().equalsIgnoreCase(words));
  }

  public static Permission require(String privilege) {
    return declared(privilege)
        .orElseThrow(() ->
            Refusal.invalid(
                "%s is no YDB permission; write one such as SELECT ROW, UPDATE ROW or"
                    + " ydb.generic.read",
                Reason.name(privilege)));
  }

  /** A string of YQL: the exact name, or the keywords joined by an underscore in any case. */
  public static Optional<Permission> quoted(String text) {
    return find(one -> one.key().equals(text) || one.name().equalsIgnoreCase(text));
  }

  private static Optional<Permission> find(Predicate<Permission> wanted) {
    return Arrays.stream(Permission.values()).filter(wanted).findAny();
  }
}
