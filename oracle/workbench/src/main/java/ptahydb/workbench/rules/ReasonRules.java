package ptahydb.workbench.rules;

import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import java.util.List;
import ptahydb.wire.ProviderDiagnostic;

/**
 * The reason that a provider gives for a failure. Ptah drops or replaces a reason that breaks these
 * rules and goes on, which would leave an operator without it.
 */
final class ReasonRules {
  private ReasonRules() {}

  static void reason(Field diagnostic) {
    diagnostic.all(Syntax.SHORT_LINE, "reason");
  }

  static void inResult(Target target, Field result, boolean succeeded) {
    target.needsOffer("errors.reasons", result, "diagnostic");
    if (succeeded) {
      result.absent("on success", "diagnostic");
    }
    result.ifGiven("diagnostic", ReasonRules::reason);
  }

  /** The details of a {@code google.rpc.Status}. */
  static void inStatus(Field status, boolean negotiated) {
    List<Field> reasons =
        status.each("details").stream()
            .filter(detail -> detail.as(Any.class).is(ProviderDiagnostic.class))
            .toList();
    status.at("details").must(reasons.size() <= 1, "must hold one reason at most");
    for (Field detail : reasons) {
      detail.must(negotiated, "must not be a reason without errors.reasons");
      try {
        reason(
            Field.root(detail.toString(), detail.as(Any.class).unpack(ProviderDiagnostic.class)));
      } catch (InvalidProtocolBufferException _) {
        throw detail.violation("must decode as a reason");
      }
    }
  }
}
