package ptahydb.kernel.type;

import static ptahydb.kernel.Reason.number;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Optional;
import ptahydb.kernel.Reason;

/** The values of one Decimal type, stored as their unscaled 128-bit two's complement. */
record Decimals(int precision, int scale) implements Codec {
  @Override
  public Optional<Stored> parse(String text) {
    return NumberSyntax.FIXED_POINT
        .read(text)
        .filter(value -> value.stripTrailingZeros().scale() <= scale)
        .map(value -> value.movePointRight(scale).toBigInteger())
        .filter(digits -> digits.abs().compareTo(BigInteger.TEN.pow(precision)) < 0)
        .map(d -> new Stored.Bits128(d.longValue(), d.shiftRight(Long.SIZE).longValue()));
  }

  @Override
  public Optional<String> format(Stored stored) {
    if (!(stored instanceof Stored.Bits128(long low, long high))) {
      return Optional.empty();
    }
    byte[] digits = ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array();
    return Optional.of(
        new BigDecimal(new BigInteger(digits), scale).stripTrailingZeros().toPlainString());
  }

  @Override
  public Reason takes() {
    return Reason.of(
        "a number with at most %s digits before the point and %s after it",
        number(precision - (long) scale), number(scale));
  }
}
