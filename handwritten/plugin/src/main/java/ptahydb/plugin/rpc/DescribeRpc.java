package ptahydb.plugin.rpc;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;
import static ptahydb.kernel.Reason.term;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import ptahydb.generated.Feature;
import ptahydb.generated.Identity;
import ptahydb.kernel.Refusal;
import ptahydb.wire.DescribeRequest;
import ptahydb.wire.Description;
import ptahydb.wire.ProviderGrpc;

/** Describe: checks the host, narrows the description to it, and keeps the result. */
public final class DescribeRpc {
  private final Negotiated negotiated;

  public DescribeRpc(Negotiated negotiated) {
    this.negotiated = negotiated;
  }

  public void addTo(Routes routes) {
    routes.add(ProviderGrpc.getDescribeMethod(), this::describe);
  }

  private Description describe(DescribeRequest request) {
    if (request.getRevision() != Identity.CONTRACT_MAJOR) {
      throw Refusal.precondition(
          "this provider speaks contract %s only", number(Identity.CONTRACT_MAJOR));
    }
    if (request.hasHostContract()
        && request.getHostContract().getMajor() != request.getRevision()) {
      throw Refusal.invalid("the host's contract is not of the revision it asks for");
    }
    List<Feature> features = Descriptions.narrowed(hostFeatures(request));
    Description description = Descriptions.of(features, request.getHostContract().getMinor());
    List<String> kept = features.stream().map(Feature::key).toList();
    for (Feature feature : features) {
      for (String needed : feature.needs()) {
        if (!kept.contains(needed)) {
          throw Refusal.precondition(
              "the host lists %s without %s", term(feature.key()), term(needed));
        }
      }
    }
    for (String required : request.getRequiredFeaturesList()) {
      if (!description.getFeaturesList().contains(required)) {
        throw Refusal.precondition("this provider does not offer %s", name(required));
      }
    }
    // A host that states its version decides for itself whether it is new enough.
    if (!request.hasHostContract()) {
      throw Refusal.precondition(
          "this provider needs a Ptah of contract %s.%s or later",
          number(Identity.CONTRACT_MAJOR), number(Identity.MIN_CONTRACT_MINOR));
    }
    negotiated.settle(description);
    return description;
  }

  private static Set<String> hostFeatures(DescribeRequest request) {
    Set<String> features = new HashSet<>();
    for (String feature : request.getHostFeaturesList()) {
      if (!feature.matches("[^\\p{Cc}\\p{Z}]+") || !features.add(feature)) {
        throw Refusal.invalid("a feature of the host is empty, malformed or repeated");
      }
    }
    return features;
  }
}
