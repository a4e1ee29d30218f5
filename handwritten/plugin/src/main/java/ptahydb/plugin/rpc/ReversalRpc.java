package ptahydb.plugin.rpc;

import java.util.Optional;
import ptahydb.generated.Feature;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Reversal;
import ptahydb.kernel.plan.Subject;
import ptahydb.plugin.wire.Envelopes;
import ptahydb.wire.Envelope;
import ptahydb.wire.ForwardState;
import ptahydb.wire.PlanningChange;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReverseChangesRequest;
import ptahydb.wire.ReversedChange;
import ptahydb.wire.ReversedChanges;

/** ReverseChanges: the way back from each change that a comparison returned, for every family. */
public final class ReversalRpc {
  private ReversalRpc() {}

  public static void addTo(Routes routes) {
    routes.add(
        ProviderGrpc.getReverseChangesMethod(), Feature.MODELS_REVERSE, ReversalRpc::reverse);
  }

  private static ReversedChanges reverse(ReverseChangesRequest request) {
    Engines.require(request.getEngine());
    var target = new Capabilities(request.getCapabilitiesMap());
    var reply = ReversedChanges.newBuilder().setComplete(true);
    for (PlanningChange change : request.getChangesList()) {
      String id = Integer.toString(reply.getChangesCount());
      reply.addChanges(
          reverse(id, PlanningRpc.operation(change), change.getValue().getValue(), target)
              .setSubject(change.getSubject()));
    }
    return reply.build();
  }

  private static <T> ReversedChange.Builder reverse(
      String id, Operation<T> forward, Envelope origin, Capabilities target) {
    FamilyRules<T> rules = forward.rules();
    Subject subject = forward.subject();
    rules.model().requires().ifPresent(capability -> target.require(capability, subject));
    Reversal<T> reversal = Reversal.of(rules, forward.change());
    Optional<Operation<T>> back =
        reversal.change().map(change -> new Operation<>(rules, subject, change));
    var reversed =
        ReversedChange.newBuilder()
            .setStrategy(
                back.map(Operation::summary)
                    .orElse(Reason.of("leave %s as it is", subject))
                    .line());
    back.ifPresent(
        operation -> reversed.setValue(Envelopes.of(id, operation, Representation.CHANGE, origin)));
    reversal
        .limits()
        .forEach(limit -> reversed.addLimitations(Reason.of("%s: %s", subject, limit).line()));
    var state =
        reversed
            .addForwardStateBuilder()
            .setKind(rules.model().kind())
            .setPlacement(
                forward.occupiesPath()
                    ? ForwardState.Placement.OBJECT
                    : ForwardState.Placement.FACET);
    reversal
        .left()
        .ifPresent(left -> {
          var value =
              Envelopes.of(new ModelValue<>(rules, subject, left), Representation.OBSERVED, "")
                  .toBuilder();
          if (origin.hasContext()) {
            value.setContext(origin.getContext());
          }
          state.setValue(Envelopes.receipt(id, value.build(), Representation.OBSERVED));
        });
    return reversed;
  }
}
