package ptahydb.plugin.rpc;

import static ptahydb.kernel.Reason.number;
import static ptahydb.kernel.Reason.term;

import com.google.protobuf.Message;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import ptahydb.generated.Feature;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.plugin.transport.CompactForms;
import ptahydb.wire.Description;
import ptahydb.wire.Engine;
import ptahydb.wire.ProviderDiagnostic;

/** What Describe agreed with the host. Until that call, the host is taken to list no feature. */
public final class Negotiated {
  private volatile Description description;
  private volatile Set<String> listed;
  private volatile CompactForms forms;

  public Negotiated(Description beforeDescribe) {
    description = beforeDescribe;
    listed = listedIn(beforeDescribe);
    forms = formsOf(beforeDescribe, listed);
  }

  void settle(Description narrowed) {
    description = narrowed;
    listed = listedIn(narrowed);
    forms = formsOf(narrowed, listed);
  }

  private static CompactForms formsOf(Description description, Set<String> features) {
    return new CompactForms(
        features.contains(Feature.MODELS_REFERENCES.key())
            ? description.getEngines(0).getValueModelsList()
            : List.of(),
        features.contains(Feature.TRANSPORT_SHARED_COVERAGE.key()));
  }

  CompactForms forms() {
    return forms;
  }

  private static Set<String> listedIn(Description description) {
    var features = new HashSet<>(description.getFeaturesList());
    features.addAll(description.getEngines(0).getFeaturesList());
    return features;
  }

  /** The narrowed engine, whose features and identifier rules a session repeats. */
  public Engine engine() {
    return description.getEngines(0);
  }

  /** The one feature profile of the engine, its sessions and its reads. */
  public List<String> features() {
    return engine().getFeaturesList();
  }

  void require(Feature feature) {
    if (!has(feature.key())) {
      throw Refusal.invalid("the host did not list %s", term(feature.key()));
    }
  }

  /** A reason as a reply carries it, for a host that takes one. */
  Optional<ProviderDiagnostic> diagnostic(Reason reason) {
    return has(Feature.ERRORS_REASONS.key())
        ? Optional.of(ProviderDiagnostic.newBuilder().setReason(reason.line()).build())
        : Optional.empty();
  }

  /** The bytes that the host takes in one reply, less room for its smaller fields. */
  int replyLimit() {
    return (has(Feature.TRANSPORT_LARGE_MESSAGES.key()) ? 64 << 20 : 4 << 20) - (256 << 10);
  }

  <R extends Message> R fitting(R reply) {
    if (reply.getSerializedSize() > replyLimit()) {
      throw Refusal.precondition(
          "the answer is larger than the %s bytes that Ptah takes at once", number(replyLimit()));
    }
    return reply;
  }

  public boolean has(String feature) {
    return listed.contains(feature);
  }
}
