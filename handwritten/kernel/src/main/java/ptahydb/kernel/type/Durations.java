package ptahydb.kernel.type;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** ISO 8601 durations as YDB reads them, in microseconds: weeks and below, a day being 24 hours. */
public final class Durations {
  private static final Pattern DURATION =
      Pattern.compile(
          "-?P(?=.)(?:(\\d{1,20})W)?(?:(\\d{1,20})D)?(?:T(?=.)(?:(\\d{1,20})H)?"
              + "(?:(\\d{1,20})M)?(?:(\\d{1,20})(?:\\.(\\d{1,6}))?S)?)?");
  private static final long MINUTE = 60_000_000;
  private static final long HOUR = 60 * MINUTE;
  private static final long DAY = 24 * HOUR;
  private static final long[] GROUP_MICROS = {7 * DAY, DAY, HOUR, MINUTE, 1_000_000};

  private Durations() {}

  /** The microseconds of a duration, or nothing for other text and for more than a long holds. */
  public static Optional<Long> parse(String text) {
    Matcher parts = DURATION.matcher(text.strip());
    if (!parts.matches()) {
      return Optional.empty();
    }
    // Defaults are parsed at every start, where BigDecimal's initialization would show.
    String fraction = parts.group(GROUP_MICROS.length + 1);
    long micros = fraction == null ? 0 : Long.parseLong((fraction + "00000").substring(0, 6));
    try {
      for (int i = 0; i < GROUP_MICROS.length; i++) {
        String count = parts.group(i + 1);
        if (count != null) {
          micros =
              Math.addExact(micros, Math.multiplyExact(Long.parseLong(count), GROUP_MICROS[i]));
        }
      }
    } catch (ArithmeticException | NumberFormatException _) {
      return Optional.empty();
    }
    return Optional.of(parts.group().startsWith("-") ? -micros : micros);
  }

  /** Writes days, hours, minutes and seconds, leaving out each that is zero. */
  public static String format(long micros) {
    if (micros == 0) {
      return "PT0S";
    }
    String time =
        part(BigDecimal.valueOf(micros % DAY / HOUR), "H")
            + part(BigDecimal.valueOf(micros % HOUR / MINUTE), "M")
            + part(BigDecimal.valueOf(micros % MINUTE, 6), "S");
    return (micros < 0 ? "-P" : "P")
        + part(BigDecimal.valueOf(micros / DAY), "D")
        + (time.isEmpty() ? "" : "T" + time);
  }

  private static String part(BigDecimal count, String unit) {
    return count.signum() == 0 ? "" : count.abs().stripTrailingZeros().toPlainString() + unit;
  }
}
