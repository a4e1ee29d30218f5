package ptahydb.workbench.host;

import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import io.grpc.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import ptahydb.wire.DatabaseContextRequest;
import ptahydb.wire.ExecuteRequest;
import ptahydb.wire.OpenRequest;
import ptahydb.workbench.Failure;

/** Writes what crosses the wire as numbered text files, when a directory is given. */
final class Trace {

  /**
   * In a printed message, the words before a credential: a role's field, or YQL that goes on with a
   * literal or a comment. The rest of that field is left out, since a literal may be left open.
   */
  private static final Pattern CREDENTIAL =
      Pattern.compile(
          "(?i)(password: |(?:PASSWORD|HASH|(?:PASSWORD|TOKEN|VALUE) *=)(?:\\s|\\\\[nrt])*+(?=\\\\?['\"]|@@|/\\*|--))[^\\n]*");

  private final Optional<Path> directory;
  private int calls;

  Trace(Optional<Path> directory) {
    this.directory = directory;
  }

  void request(String method, Message request) {
    calls++;
    directory.ifPresent(_ -> write(method, "request", text(withoutSecrets(request))));
  }

  void reply(String method, Message reply) {
    directory.ifPresent(_ -> write(method, "reply", text(reply)));
  }

  void error(String method, Status status) {
    directory.ifPresent(_ -> write(method, "error", status + "\n"));
  }

  private static Message withoutSecrets(Message request) {
    return switch (request) {
      case OpenRequest open -> open.toBuilder().clearAddress().build();
      case DatabaseContextRequest context -> context.toBuilder().clearAddress().build();
      case ExecuteRequest execute -> execute.toBuilder().clearInputBindings().build();
      default -> request;
    };
  }

  private static String text(Message message) {
    return CREDENTIAL
        .matcher(TextFormat.printer().escapingNonAscii(false).printToString(message))
        .replaceAll("$1[hidden]");
  }

  private void write(String method, String part, String text) {
    Path folder = directory.orElseThrow();
    try {
      Files.writeString(
          Files.createDirectories(folder)
              .resolve(String.format(Locale.ROOT, "%03d-%s.%s.txt", calls, method, part)),
          text);
    } catch (IOException e) {
      throw new Failure(e, "cannot write the trace to %s: %s", folder, e);
    }
  }
}
