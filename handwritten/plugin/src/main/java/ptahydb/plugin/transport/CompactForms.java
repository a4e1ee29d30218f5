package ptahydb.plugin.transport;

import com.google.protobuf.Message;
import java.util.List;
import ptahydb.wire.Description;
import ptahydb.wire.ValueModel;

/** Converts between messages as they travel and as services read them, which is always whole. */
public final class CompactForms {
  private CompactForms() {}

  /**
   * Resolves model references, then shared coverage, so the models of a list are resolved once.
   *
   * @throws ptahydb.kernel.Refusal if a reference or a coverage key does not resolve
   */
  public static <M extends Message> M expand(M request, List<ValueModel> described) {
    return SharedCoverage.resolve(ModelReferences.resolve(request, described));
  }

  /**
   * Shortens a reply. A description stays whole: it is what references point to.
   *
   * @param referable the described models, or none if the host takes no references
   * @param sharedCoverage whether the host takes shared coverage
   */
  public static <M extends Message> M compact(
      M reply, List<ValueModel> referable, boolean sharedCoverage) {
    if (reply instanceof Description) {
      return reply;
    }
    M shared = sharedCoverage ? SharedCoverage.share(reply) : reply;
    return referable.isEmpty() ? shared : ModelReferences.refer(shared, referable);
  }
}
