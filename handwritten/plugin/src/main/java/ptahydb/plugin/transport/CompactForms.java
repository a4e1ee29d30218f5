package ptahydb.plugin.transport;

import com.google.protobuf.Message;
import java.util.List;
import ptahydb.wire.Description;
import ptahydb.wire.ValueModel;

/** Converts between messages as they travel and as services read them, which is always whole. */
public final class CompactForms {
  private final ModelReferences references;
  private final boolean sharedCoverage;

  /**
   * The forms that one host takes.
   *
   * @param referable the described models, or none if the host takes no references
   */
  public CompactForms(List<ValueModel> referable, boolean sharedCoverage) {
    references = new ModelReferences(referable);
    this.sharedCoverage = sharedCoverage;
  }

  /**
   * Resolves model references, then shared coverage, so the models of a list are resolved once.
   *
   * @throws ptahydb.kernel.Refusal if a reference or a coverage key does not resolve
   */
  public <M extends Message> M expand(M request) {
    return SharedCoverage.resolve(references.resolve(request));
  }

  /** Shortens a reply. A description stays whole: it is what references point to. */
  public <M extends Message> M compact(M reply) {
    if (reply instanceof Description) {
      return reply;
    }
    return references.refer(sharedCoverage ? SharedCoverage.share(reply) : reply);
  }
}
