package ptahydb.kernel.type;

import java.util.Locale;
import java.util.Optional;
import ptahydb.kernel.Reason;

/** The values of Bool. */
final class Booleans implements Codec {
  @Override
  public Optional<Stored> parse(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true", "t", "1", "yes", "y", "on" -> Optional.of(new Stored.Bool(true));
      case "false", "f", "0", "no", "n", "off" -> Optional.of(new Stored.Bool(false));
      default -> Optional.empty();
    };
  }

  @Override
  public Optional<String> format(Stored stored) {
    return stored instanceof Stored.Bool(boolean value)
        ? Optional.of(Boolean.toString(value))
        : Optional.empty();
  }

  @Override
  public Reason takes() {
    return Reason.of("true or false");
  }
}
