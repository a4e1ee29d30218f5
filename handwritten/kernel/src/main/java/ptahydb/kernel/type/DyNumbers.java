package ptahydb.kernel.type;

import java.math.BigDecimal;
import java.util.Optional;
import ptahydb.kernel.Reason;

/** The values of DyNumber, which keep their digits as written. */
final class DyNumbers implements Codec {
  private static final int MAX_DIGITS = 38;
  private static final int MIN_EXPONENT = -130;
  private static final int MAX_EXPONENT = 125;

  @Override
  public Optional<Stored> parse(String text) {
    return NumberSyntax.SCIENTIFIC
        .read(text)
        .map(BigDecimal::stripTrailingZeros)
        .filter(DyNumbers::fits)
        .map(_ -> new Stored.Text(text.strip()));
  }

  @Override
  public Optional<String> format(Stored stored) {
    return Texts.UTF8.format(stored);
  }

  @Override
  public Reason takes() {
    return Reason.of("a number of at most 38 digits, zero or from 1e-130 to below 1e126 in size");
  }

  private static boolean fits(BigDecimal value) {
    int exponent = value.precision() - value.scale() - 1;
    return value.precision() <= MAX_DIGITS && exponent >= MIN_EXPONENT && exponent <= MAX_EXPONENT;
  }
}
