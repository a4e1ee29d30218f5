package ptahydb.kernel.type;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Instants as text. YDB's calendar has no year 0: its year -1 is the ISO year 0. */
public final class Instants {
  private static final Pattern INSTANT =
      Pattern.compile(
          "(?<year>-?\\d{4,6})-(?<month>\\d\\d)-(?<day>\\d\\d)"
              + "(?:[T ](?<time>\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,9})?)"
              + "(?<zone>Z|[+-]\\d\\d(?::\\d\\d)?)?)?");

  private Instants() {}

  /** Reads RFC 3339, the same with a space or with no zone (UTC), or a bare date. */
  public static Optional<Instant> parse(String text) {
    return read(text, true);
  }

  static Optional<Instant> parseDate(String text) {
    return read(text, false);
  }

  /** Writes RFC 3339 in UTC, with no trailing zero in the fraction. */
  public static String format(Instant instant) {
    LocalTime time = LocalTime.ofInstant(instant, ZoneOffset.UTC);
    return formatDate(instant) + "T" + DateTimeFormatter.ISO_LOCAL_TIME.format(time) + "Z";
  }

  public static String formatDate(Instant instant) {
    LocalDate date = LocalDate.ofInstant(instant, ZoneOffset.UTC);
    int year = date.getYear();
    return String.format(
        Locale.ROOT,
        "%s%04d-%02d-%02d",
        year > 0 ? "" : "-",
        year > 0 ? year : 1 - year,
        date.getMonthValue(),
        date.getDayOfMonth());
  }

  private static Optional<Instant> read(String text, boolean withTime) {
    Matcher parts = INSTANT.matcher(text.strip());
    if (!parts.matches() || (!withTime && parts.group("time") != null)) {
      return Optional.empty();
    }
    int year = Integer.parseInt(parts.group("year"));
    if (year == 0) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          LocalDate.of(
                  year < 0 ? year + 1 : year,
                  Integer.parseInt(parts.group("month")),
                  Integer.parseInt(parts.group("day")))
              .atTime(LocalTime.parse(Objects.requireNonNullElse(parts.group("time"), "00:00")))
              .toInstant(ZoneOffset.of(Objects.requireNonNullElse(parts.group("zone"), "Z"))));
    } catch (DateTimeException _) {
      return Optional.empty();
    }
  }
}
