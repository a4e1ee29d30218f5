package ptahydb.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ptahydb.kernel.Reason.number;
import static ptahydb.kernel.Reason.term;

import com.google.errorprone.annotations.CompileTimeConstant;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ptahydb.kernel.yql.Utf8;

/**
 * A sentence for the operator. Its template is a constant and its arguments are {@link Mention}s,
 * so server text, a declared value or a credential cannot be passed in by accident.
 */
public final class Reason implements Mention {
  private static final int MAX_BYTES = 512;
  private static final String CUT = "...";
  private static final Pattern LINE_BREAKING = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

  private final String template;
  private final Mention[] mentions;

  private Reason(String template, Mention[] mentions) {
    this.template = template;
    this.mentions = mentions;
  }

  /**
   * Fills each {@code %s} of the template with a mention, once somebody reads it: most reasons only
   * stand ready for a refusal that never comes.
   */
  @SuppressWarnings("AnnotateFormatMethod") // The arguments are mentions, not any object.
  public static Reason of(@CompileTimeConstant String template, Mention... mentions) {
    return new Reason(template, mentions);
  }

  /** The name of an object, a key or a parameter, in quotes. Never a value. */
  public static Mention name(String name) {
    return () -> '"' + name + '"';
  }

  /** A word from the spec or from an API's vocabulary, such as a flag or a status, bare. */
  public static Mention term(String term) {
    return () -> term;
  }

  /** A count, a limit or a position. */
  public static Mention number(long number) {
    return () -> Long.toString(number);
  }

  /** Several mentions, separated by commas. */
  public static Mention list(Collection<? extends Mention> mentions) {
    List<Mention> listed = List.copyOf(mentions);
    return () -> listed.stream().map(Mention::mention).collect(Collectors.joining(", "));
  }

  /** The sentence as the contract takes it: one trimmed line of at most 512 UTF-8 bytes. */
  public String line() {
    String line = LINE_BREAKING.matcher(mention()).replaceAll(" ").strip();
    if (line.getBytes(UTF_8).length <= MAX_BYTES) {
      return line;
    }
    return Utf8.prefix(line, MAX_BYTES - CUT.length()) + CUT;
  }

  @Override
  public String mention() {
    Object[] parts = Arrays.stream(mentions).map(Mention::mention).toArray();
    return String.format(Locale.ROOT, template, parts);
  }

  @Override
  public String toString() {
    return mention();
  }
}
