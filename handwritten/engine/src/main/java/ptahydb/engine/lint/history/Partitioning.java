package ptahydb.engine.lint.history;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import ptahydb.engine.statement.Options;

/**
 * A row table's automatic partitioning. A count that is empty is unknown.
 *
 * @param sizeMb zero while splitting by size is off
 */
public record Partitioning(OptionalLong minimum, OptionalLong sizeMb, boolean byLoad) {
  public static final String BY_SIZE = "AUTO_PARTITIONING_BY_SIZE";
  public static final String BY_LOAD = "AUTO_PARTITIONING_BY_LOAD";
  public static final String MINIMUM = "AUTO_PARTITIONING_MIN_PARTITIONS_COUNT";
  public static final String SIZE_MB = "AUTO_PARTITIONING_PARTITION_SIZE_MB";
  public static final String ENABLED = "ENABLED";
  public static final long DEFAULT_SIZE_MB = 2048;

  private static final String DISABLED = "DISABLED";
  private static final OptionalLong ONE = OptionalLong.of(1);
  private static final OptionalLong OFF = OptionalLong.of(0);
  private static final OptionalLong DEFAULT_SIZE = OptionalLong.of(DEFAULT_SIZE_MB);
  private static final Pattern COUNT = Pattern.compile("[1-9][0-9]{0,17}");

  static final Partitioning UNKNOWN =
      new Partitioning(OptionalLong.empty(), OptionalLong.empty(), false);

  static Partitioning created(Options options) {
    return new Partitioning(
        count(options, MINIMUM).orElseGet(() -> startingPartitions(options)),
        options.is(BY_SIZE, DISABLED) ? OFF : count(options, SIZE_MB).orElse(DEFAULT_SIZE),
        options.is(BY_LOAD, ENABLED));
  }

  /** Turning a kind of splitting on resets the settings that the statement leaves out. */
  public Partitioning altered(Options options) {
    OptionalLong unstatedSize =
        options.is(BY_SIZE, DISABLED) ? OFF : options.is(BY_SIZE, ENABLED) ? DEFAULT_SIZE : sizeMb;
    return new Partitioning(
        count(options, MINIMUM).orElse(enablesSplitting(options) ? ONE : minimum),
        count(options, SIZE_MB).orElse(unstatedSize),
        options.has(BY_LOAD) ? options.is(BY_LOAD, ENABLED) : byLoad);
  }

  public static boolean enablesSplitting(Options options) {
    return options.is(BY_SIZE, ENABLED) || options.is(BY_LOAD, ENABLED);
  }

  public boolean hasMinimumOfOne() {
    return minimum.equals(ONE);
  }

  public boolean mayHaveOwnSize() {
    return !sizeMb.equals(OFF) && !sizeMb.equals(DEFAULT_SIZE);
  }

  private static OptionalLong startingPartitions(Options options) {
    Optional<OptionalLong> uniform = count(options, "UNIFORM_PARTITIONS");
    Optional<Options.Option> points = options.get("PARTITION_AT_KEYS");
    if (points.isEmpty()) {
      return uniform.orElse(ONE);
    }
    int splits = points.get().value().group().parts().size();
    return uniform.isPresent() || splits == 0 ? OptionalLong.empty() : OptionalLong.of(splits + 1L);
  }

  /** Nothing for a setting left out, and an unknown count for one that is no plain number. */
  private static Optional<OptionalLong> count(Options options, String key) {
    return options
        .get(key)
        .map(Options.Option::text)
        .map(text ->
            COUNT.matcher(text).matches()
                ? OptionalLong.of(Long.parseLong(text))
                : OptionalLong.empty());
  }
}
