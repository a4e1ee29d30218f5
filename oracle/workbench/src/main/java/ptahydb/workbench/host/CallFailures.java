package ptahydb.workbench.host;

import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import ptahydb.wire.ProviderDiagnostic;
import ptahydb.workbench.Failure;
import ptahydb.workbench.rules.ContractViolation;

/** Words a failed call as Ptah does: its code and the provider's reason, never the status text. */
public final class CallFailures {

  private CallFailures() {}

  static Failure of(String method, StatusRuntimeException error) {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof Failure failure) {
        return failure;
      }
      if (cause instanceof ContractViolation) {
        return new Failure(error, "contract violation: %s", String.valueOf(cause.getMessage()));
      }
    }
    return new Failure(
        error, "provider %s failed (%s)%s", method, error.getStatus().getCode(), reasonOf(error));
  }

  /** The reason as the end of a sentence, or nothing. */
  public static String suffix(ProviderDiagnostic diagnostic) {
    return diagnostic.getReason().isEmpty() ? "" : ": " + diagnostic.getReason();
  }

  private static String reasonOf(StatusRuntimeException error) {
    try {
      com.google.rpc.Status status = StatusProto.fromThrowable(error);
      if (status != null) {
        for (Any detail : status.getDetailsList()) {
          if (detail.is(ProviderDiagnostic.class)) {
            return suffix(detail.unpack(ProviderDiagnostic.class));
          }
        }
      }
      // Only this process attaches a cause, so it holds no text of the provider's.
      return error.getCause() == null ? "" : ": " + error.getCause();
    } catch (InvalidProtocolBufferException | IllegalArgumentException _) {
      return " with malformed status details";
    }
  }
}
