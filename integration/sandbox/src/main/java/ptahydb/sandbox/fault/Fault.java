package ptahydb.sandbox.fault;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.Duration;
import ptahydb.sandbox.core.Failure;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;

/** What goes wrong with one request. A broken call ends with gRPC's UNAVAILABLE. */
public sealed interface Fault {
  Fault NONE = new Delay(Duration.ZERO);

  /** The request waits, and is then handled as usual. */
  record Delay(Duration time) implements Fault {}

  /** The call breaks, and the request is lost. */
  record DropBefore() implements Fault {}

  /** The request is handled, but the call breaks before any reply. */
  record DropAfter() implements Fault {}

  /** The call breaks at once, and the request is handled this much later. */
  record Late(Duration time) implements Fault {}

  /** The call breaks after the first reply to the request. */
  record Cut() implements Fault {}

  /** The request is handled, but every open call breaks, as when the link is lost. */
  record Disconnect() implements Fault {}

  /** The request is answered with a failure, and not handled. */
  record Refuse(Failure answer) implements Fault {}

  /** The request is handled, yet answered with a failure, as YDB may with UNDETERMINED. */
  record Mislead(Failure answer) implements Fault {}

  /** Reads a fault's name, and after a colon its milliseconds or its status. */
  static Fault parse(String text) {
    String[] parts = text.split(":", 2);
    String argument = parts.length > 1 ? parts[1] : "";
    return switch (parts[0]) {
      case "drop-before" -> new DropBefore();
      case "drop-after" -> new DropAfter();
      case "cut" -> new Cut();
      case "disconnect" -> new Disconnect();
      case "delay" -> new Delay(milliseconds(argument));
      case "late" -> new Late(milliseconds(argument));
      case "refuse" -> new Refuse(answer(argument));
      case "mislead" -> new Mislead(answer(argument));
      default ->
          throw new IllegalArgumentException(
              "a fault is drop-before, drop-after, cut, disconnect, delay:MS, late:MS,"
                  + " refuse:STATUS or mislead:STATUS");
    };
  }

  private static Duration milliseconds(String text) {
    checkArgument(text.matches("\\d{1,9}"), "'%s' is not a number of milliseconds", text);
    return Duration.ofMillis(Long.parseLong(text));
  }

  private static Failure answer(String status) {
    checkArgument(
        StatusCode.getDescriptor().findValueByName(status) != null,
        "'%s' is not one of YDB's statuses, such as OVERLOADED",
        status);
    return new Failure(StatusCode.valueOf(status), "A fault that was asked for");
  }
}
