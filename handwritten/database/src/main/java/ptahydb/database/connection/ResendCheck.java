package ptahydb.database.connection;

import java.util.function.Supplier;

/**
 * What must still hold before a write that met a busy path is sent again. The operation that held
 * the path was someone else's, so the object may no longer be what the write was meant for.
 */
public final class ResendCheck {
  private static final ScopedValue<Runnable> CHECK = ScopedValue.newInstance();

  private ResendCheck() {}

  /** Runs a write. A refusal of the check ends it, with nothing applied. */
  public static WriteOutcome over(Runnable check, Supplier<WriteOutcome> write) {
    return ScopedValue.where(CHECK, check).call(write::get);
  }

  static void run() {
    if (CHECK.isBound()) {
      CHECK.get().run();
    }
  }
}
