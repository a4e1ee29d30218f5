package ptahydb.workbench;

import java.time.Duration;
import java.time.format.DateTimeParseException;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a time as Ptah's flags write it: {@code 500ms}, {@code 10s}, {@code 1h30m}. */
public final class GoDuration implements ITypeConverter<Duration> {

  @Override
  public Duration convert(String text) {
    try {
      Duration time =
          text.endsWith("ms")
              ? Duration.ofMillis(Long.parseLong(text.substring(0, text.length() - 2)))
              : Duration.parse("PT" + text);
      if (time.isPositive()) {
        return time;
      }
    } catch (DateTimeParseException | NumberFormatException _) {
      // Refused below, in the same words as a time that is not positive.
    }
    throw new TypeConversionException("write a positive time such as 500ms, 10s or 1h30m");
  }
}
