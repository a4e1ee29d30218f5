package ptahydb.plugin.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.Stored;

class DataValuesTest {
  /** YDB stores these three alike at every precision. */
  private static final BigInteger INFINITY = BigInteger.TEN.pow(35);

  private static final BigInteger NAN = INFINITY.add(BigInteger.ONE);

  @ParameterizedTest
  @CsvSource({"1, 0", "22, 9", "35, 0", "35, 35"})
  void aDecimalInfinityOrNanIsNeverReadAsDigits(int precision, int scale) {
    ColumnType type = ColumnType.decimal(precision, scale);
    BigInteger largest = BigInteger.TEN.pow(precision).subtract(BigInteger.ONE);

    assertThat(DataValues.of(type, stored(largest)).getDecimalValue().getDigits())
        .isEqualTo(largest.toString());
    for (BigInteger special : new BigInteger[] {INFINITY, INFINITY.negate(), NAN}) {
      assertThatThrownBy(() -> DataValues.of(type, stored(special)))
          .isInstanceOf(Refusal.class)
          .hasMessageContaining("an infinity or a NaN");
    }
  }

  private static Stored stored(BigInteger digits) {
    return new Stored.Bits128(digits.longValue(), digits.shiftRight(Long.SIZE).longValue());
  }
}
