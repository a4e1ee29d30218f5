package ptahydb.workbench;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;

/** Ends a command; the message is the one line the operator reads. */
public final class Failure extends RuntimeException {

  @FormatMethod
  public Failure(String format, Object... arguments) {
    super(String.format(Locale.ROOT, format, arguments));
  }

  @FormatMethod
  public Failure(Throwable cause, String format, Object... arguments) {
    super(String.format(Locale.ROOT, format, arguments), cause);
  }

  /** Runs a step that tidies up after this failure, which stays the one to report. */
  public void cleanUp(Runnable step) {
    try {
      step.run();
    } catch (Failure later) {
      addSuppressed(later);
    }
  }

  /** A reply, or a set of replies, that Ptah would not act on. */
  @FormatMethod
  public static Failure rejected(String format, Object... arguments) {
    return new Failure(
        "Ptah would reject the provider's answer: %s",
        String.format(Locale.ROOT, format, arguments));
  }
}
