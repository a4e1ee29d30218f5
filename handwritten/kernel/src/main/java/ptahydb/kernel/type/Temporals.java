package ptahydb.kernel.type;

import static ptahydb.kernel.Reason.term;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import ptahydb.kernel.Reason;

/** The values of a date or time type: a count of units from 1970, signed for the wide types. */
record Temporals(Unit unit, IntegerField field) implements Codec {
  static final long MICROS_PER_DAY = 86_400_000_000L;

  /** 2106-01-01, where the narrow types end. */
  static final long NARROW_END = 49_673 * MICROS_PER_DAY;

  /** The first day of the year -144169. */
  static final long WIDE_START = -53_375_809 * MICROS_PER_DAY;

  /** The first day of the year 148108. */
  static final long WIDE_END = 53_375_808 * MICROS_PER_DAY;

  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long NANOS_PER_MICRO = 1_000;

  /** What a type counts. */
  enum Unit {
    DAY(MICROS_PER_DAY, "a date such as 2026-01-02"),
    SECOND(MICROS_PER_SECOND, "an instant in whole seconds such as 2026-01-02T03:04:05Z"),
    MICROSECOND(1, "an instant in whole microseconds such as 2026-01-02T03:04:05.12Z");

    private final long micros;
    private final String example;

    Unit(long micros, String example) {
      this.micros = micros;
      this.example = example;
    }
  }

  @Override
  public Optional<Stored> parse(String text) {
    return (unit == Unit.DAY ? Instants.parseDate(text) : Instants.parse(text))
        .filter(instant -> instant.equals(instant.truncatedTo(ChronoUnit.MICROS)))
        .filter(instant -> holds(instant.getEpochSecond(), MICROS_PER_SECOND))
        .map(at -> at.getEpochSecond() * MICROS_PER_SECOND + at.getNano() / NANOS_PER_MICRO)
        .filter(micros -> micros % unit.micros == 0)
        .map(micros -> field.store(micros / unit.micros));
  }

  @Override
  public Optional<String> format(Stored stored) {
    return field
        .load(stored)
        .filter(count -> holds(count, unit.micros))
        .map(count -> count * unit.micros)
        .map(micros ->
            Instant.ofEpochSecond(
                micros / MICROS_PER_SECOND, micros % MICROS_PER_SECOND * NANOS_PER_MICRO))
        .map(instant -> unit == Unit.DAY ? Instants.formatDate(instant) : Instants.format(instant));
  }

  @Override
  public Reason takes() {
    return Reason.of(
        "%s, in the years %s",
        term(unit.example), term(field.signed() ? "-144169 to 148107" : "1970 to 2105"));
  }

  private boolean holds(long count, long microsEach) {
    return field.signed()
        ? count >= WIDE_START / microsEach && count < WIDE_END / microsEach
        : count >= 0 && count < NARROW_END / microsEach;
  }
}
