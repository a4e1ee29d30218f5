package ptahydb.kernel.model;

import static ptahydb.kernel.Reason.number;
import static ptahydb.kernel.Reason.term;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.Span;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Form;
import ptahydb.kernel.source.Declaration.Scalar;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.Durations;
import ptahydb.kernel.type.Instants;
import ptahydb.kernel.yql.Yql;

/** The types whose values are one word. A value is read from its text: 3 and "3" are one count. */
public sealed interface ScalarType<V> extends ValueType<V> {
  Optional<V> parse(String text);

  Reason takes();

  default String format(V value) {
    return value.toString();
  }

  default Form form() {
    return Form.TEXT;
  }

  @Override
  default V read(Declaration declared) {
    Optional<V> value =
        declared instanceof Scalar scalar && scalar.form() != Form.NULL
            ? parse(scalar.text().strip())
            : Optional.empty();
    return value.orElseThrow(() -> Refusal.invalid("takes %s", takes()));
  }

  @Override
  default Declaration write(V value) {
    return new Scalar(form(), format(value), Span.NOWHERE);
  }

  @Override
  default String yql(V value) {
    return form() == Form.TEXT ? Yql.text(format(value)) : format(value).toUpperCase(Locale.ROOT);
  }

  /** A name or other text, kept exactly. */
  record Text() implements ScalarType<String> {
    @Override
    public String read(Declaration declared) {
      // A frontend respells numbers (0x10 arrives as 16), so one is not taken for a name.
      if (declared instanceof Scalar(Form form, String text, _) && form == Form.TEXT) {
        return parse(text).orElseThrow(() -> Refusal.invalid("takes text that is not empty"));
      }
      throw Refusal.invalid("takes %s", takes());
    }

    @Override
    public Optional<String> parse(String text) {
      return Optional.of(text).filter(word -> !word.isEmpty());
    }

    @Override
    public Reason takes() {
      return Reason.of("text; put quotes around a value that reads as a number or a boolean");
    }
  }

  record Count(long min, long max) implements ScalarType<Long> {
    @Override
    public Optional<Long> parse(String text) {
      try {
        return Optional.of(Long.parseLong(text)).filter(count -> min <= count && count <= max);
      } catch (NumberFormatException _) {
        return Optional.empty();
      }
    }

    @Override
    public Reason takes() {
      return Reason.of("a whole number from %s to %s", number(min), number(max));
    }

    @Override
    public Form form() {
      return Form.NUMBER;
    }
  }

  /** Two words for on and off, in any case. */
  enum Toggle implements ScalarType<Boolean> {
    BOOLEAN("true", "false"),
    SWITCH("ENABLED", "DISABLED");

    private final String on;
    private final String off;

    Toggle(String on, String off) {
      this.on = on;
      this.off = off;
    }

    @Override
    public Optional<Boolean> parse(String text) {
      if (text.equalsIgnoreCase(on) || text.equalsIgnoreCase(off)) {
        return Optional.of(text.equalsIgnoreCase(on));
      }
      // Ptah's own flags take YAML 1.1's words too, which it hands over as text.
      return switch (this == BOOLEAN ? text.toLowerCase(Locale.ROOT) : "") {
        case "y", "yes", "on" -> Optional.of(true);
        case "n", "no", "off" -> Optional.of(false);
        default -> Optional.empty();
      };
    }

    @Override
    public Reason takes() {
      return Reason.of("%s or %s", term(on), term(off));
    }

    @Override
    public String format(Boolean value) {
      return value ? on : off;
    }

    @Override
    public Form form() {
      return this == BOOLEAN ? Form.BOOLEAN : Form.TEXT;
    }

    @Override
    public String yql(Boolean value) {
      return format(value).toUpperCase(Locale.ROOT);
    }
  }

  record OneOf<C extends Choice>(List<C> choices) implements ScalarType<C> {
    @Override
    public Optional<C> parse(String text) {
      return choices.stream().filter(choice -> choice.spelling().equalsIgnoreCase(text)).findAny();
    }

    @Override
    public Reason takes() {
      return Reason.of(
          "one of %s", Reason.list(choices.stream().map(c -> term(c.spelling())).toList()));
    }

    @Override
    public String format(C value) {
      return value.spelling();
    }
  }

  /** An ISO 8601 duration that YDB keeps without rounding. */
  record Period(ChronoUnit precision, Duration min, Duration max) implements ScalarType<Duration> {
    @Override
    public Optional<Duration> parse(String text) {
      return Durations.parse(text)
          .map(micros -> Duration.of(micros, ChronoUnit.MICROS))
          .filter(period -> period.truncatedTo(precision).equals(period))
          .filter(period -> min.compareTo(period) <= 0 && period.compareTo(max) <= 0);
    }

    @Override
    public Reason takes() {
      return Reason.of(
          "an ISO 8601 duration of whole %s from %s to %s, without months or years",
          term(precision == ChronoUnit.MILLIS ? "milliseconds" : "seconds"),
          term(format(min)),
          term(format(max)));
    }

    @Override
    public String format(Duration value) {
      return Durations.format(TimeUnit.MICROSECONDS.convert(value));
    }

    @Override
    public String yql(Duration value) {
      return "Interval(" + Yql.text(format(value)) + ")";
    }
  }

  /** A time in the range of YDB's Timestamp, to the second. */
  record Moment() implements ScalarType<Instant> {
    private static final Instant END = Instant.parse("2106-01-01T00:00:00Z");

    @Override
    public Optional<Instant> parse(String text) {
      return Instants.parse(text)
          .filter(time ->
              time.truncatedTo(ChronoUnit.SECONDS).equals(time) && !time.isBefore(Instant.EPOCH))
          .filter(time -> time.isBefore(END));
    }

    @Override
    public Reason takes() {
      return Reason.of("a time of whole seconds from 1970 to 2105, such as 2026-01-01T00:00:00Z");
    }

    @Override
    public String format(Instant value) {
      return Instants.format(value);
    }

    @Override
    public String yql(Instant value) {
      return "Timestamp(" + Yql.text(format(value)) + ")";
    }
  }

  record Replicas() implements ScalarType<ReadReplicas> {
    private static final Pattern SPELLING = Pattern.compile("(?i)(PER|ANY)_AZ: *(\\d{1,9})");

    @Override
    public Optional<ReadReplicas> parse(String text) {
      return Optional.of(SPELLING.matcher(text))
          .filter(Matcher::matches)
          .map(m ->
              new ReadReplicas(m.group(1).equalsIgnoreCase("PER"), Long.parseLong(m.group(2))));
    }

    @Override
    public Reason takes() {
      return Reason.of("PER_AZ:<count> or ANY_AZ:<count>");
    }

    @Override
    public String yql(ReadReplicas value) {
      return "\"" + value + "\"";
    }
  }

  /** A number with a fraction, between 0 and a limit. */
  record Fraction(long limit, boolean inclusive) implements ScalarType<Double> {
    public static final Fraction PROBABILITY = new Fraction(1, false);
    public static final Fraction PERCENTAGE = new Fraction(100, true);

    @Override
    public Optional<Double> parse(String text) {
      return Optional.of(text)
          .filter(number -> number.matches("\\d*\\.?\\d+([eE]-?\\d+)?"))
          .map(Double::valueOf)
          .filter(p -> inclusive ? p <= limit : 0 < p && p < limit);
    }

    @Override
    public Reason takes() {
      return inclusive
          ? Reason.of("a number from 0 to %s", number(limit))
          : Reason.of("a number above 0 and below %s", number(limit));
    }

    @Override
    public String format(Double value) {
      return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    /** A percentage is an object's option, where YQL takes a fraction only as a string. */
    @Override
    public String yql(Double value) {
      return inclusive && value % 1 != 0 ? Yql.text(format(value)) : format(value);
    }

    @Override
    public Form form() {
      return Form.NUMBER;
    }
  }

  record Splits() implements ScalarType<SplitPoints> {
    @Override
    public Optional<SplitPoints> parse(String text) {
      return SplitPoints.parse(text);
    }

    @Override
    public Reason takes() {
      return Reason.of("one text of split points, such as 10, 20 or (10, 'a'), (20)");
    }
  }

  record TypeName() implements ScalarType<ColumnType> {
    @Override
    public Optional<ColumnType> parse(String text) {
      return Optional.of(ColumnType.parse(text));
    }

    @Override
    public Reason takes() {
      return Reason.of("a column type in YDB's spelling");
    }

    @Override
    public String yql(ColumnType value) {
      return value.toString();
    }
  }
}
