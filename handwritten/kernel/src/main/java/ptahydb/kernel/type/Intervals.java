package ptahydb.kernel.type;

import static ptahydb.kernel.Reason.number;

import java.util.Optional;
import ptahydb.kernel.Reason;

/** The values of Interval and Interval64: shorter than the span of the matching Timestamp. */
enum Intervals implements Codec {
  NARROW(Temporals.NARROW_END),
  WIDE(Temporals.WIDE_END - Temporals.WIDE_START);

  private final long span;

  Intervals(long span) {
    this.span = span;
  }

  @Override
  public Optional<Stored> parse(String text) {
    return Durations.parse(text).filter(micros -> Math.abs(micros) < span).map(Stored.Int64::new);
  }

  @Override
  public Optional<String> format(Stored stored) {
    return IntegerField.INT64.load(stored).map(Durations::format);
  }

  @Override
  public Reason takes() {
    return Reason.of(
        "an ISO 8601 duration such as P1DT2H, with no months or years, under %s days",
        number(span / Temporals.MICROS_PER_DAY));
  }
}
