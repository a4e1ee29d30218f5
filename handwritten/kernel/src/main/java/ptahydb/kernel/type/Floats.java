package ptahydb.kernel.type;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;
import ptahydb.kernel.Reason;

/** The values of Float and Double. */
enum Floats implements Codec {
  FLOAT,
  DOUBLE;

  @Override
  public Optional<Stored> parse(String text) {
    return NumberSyntax.SCIENTIFIC
        .read(text)
        .flatMap(exact -> {
          double value = nearest(text.strip());
          if (Double.isInfinite(value) || (value == 0 && exact.signum() != 0)) {
            return Optional.empty();
          }
          return Optional.of(
              this == FLOAT ? new Stored.Float32((float) value) : new Stored.Float64(value));
        });
  }

  @Override
  public Optional<String> format(Stored stored) {
    Optional<Double> value =
        switch (stored) {
          case Stored.Float32(float narrow) when this == FLOAT -> Optional.of((double) narrow);
          case Stored.Float64(double wide) when this == DOUBLE -> Optional.of(wide);
          default -> Optional.empty();
        };
    // The layout of Go's %g, since Ptah compares and prints this text.
    return value.filter(Double::isFinite).map(finite -> write(finite, -4, 6, 2));
  }

  @Override
  public Reason takes() {
    return Reason.of("a finite number within its range, such as 0.5 or 1e3");
  }

  /** A finite number as JSON writers lay it out. */
  String json(double value) {
    return write(value, -6, 21, 1);
  }

  private double nearest(String number) {
    return this == FLOAT ? Float.parseFloat(number) : Double.parseDouble(number);
  }

  /** The fewest digits that read back, with an exponent outside {@code [plainFrom, plainBelow)}. */
  private String write(double value, int plainFrom, int plainBelow, int exponentDigits) {
    String sign = Math.copySign(1, value) < 0 ? "-" : "";
    BigDecimal digits = shortest(Math.abs(value));
    int exponent = digits.precision() - digits.scale() - 1;
    if (exponent >= plainFrom && exponent < plainBelow) {
      return sign + digits.toPlainString();
    }
    String mantissa = digits.scaleByPowerOfTen(-exponent).toPlainString();
    String power = Integer.toString(Math.abs(exponent));
    String padding = "0".repeat(Math.max(0, exponentDigits - power.length()));
    return sign + mantissa + (exponent < 0 ? "e-" : "e+") + padding + power;
  }

  private BigDecimal shortest(double value) {
    var digits =
        new BigDecimal(this == FLOAT ? Float.toString((float) value) : Double.toString(value));
    // Java writes two digits even where one reads back, as 4.9E-324 for 5e-324.
    BigDecimal oneDigit = digits.round(new MathContext(1));
    return (nearest(oneDigit.toString()) == value ? oneDigit : digits).stripTrailingZeros();
  }
}
