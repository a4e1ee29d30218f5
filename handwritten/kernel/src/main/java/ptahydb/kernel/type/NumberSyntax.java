package ptahydb.kernel.type;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Pattern;

/** The ways a number may be written, each a subset of what {@link BigDecimal} reads. */
enum NumberSyntax {
  UNSIGNED("\\d++"),
  SIGNED("[+-]?\\d++"),
  FIXED_POINT("[+-]?\\d++(\\.\\d++)?"),
  SCIENTIFIC("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d{1,9})?");

  /** Above the 1,077 characters of the longest exact Double; longer text converts slowly. */
  static final int MAX_LENGTH = 2000;

  private final Pattern pattern;

  NumberSyntax(String pattern) {
    this.pattern = Pattern.compile(pattern);
  }

  Optional<BigDecimal> read(String text) {
    String number = text.strip();
    return number.length() <= MAX_LENGTH && pattern.matcher(number).matches()
        ? Optional.of(new BigDecimal(number))
        : Optional.empty();
  }
}
