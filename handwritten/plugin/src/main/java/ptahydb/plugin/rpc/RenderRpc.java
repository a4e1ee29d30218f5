package ptahydb.plugin.rpc;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import ptahydb.engine.table.PlaceholderRules;
import ptahydb.generated.Feature;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.plan.Operation;
import ptahydb.plugin.wire.CommonObjects;
import ptahydb.plugin.wire.Envelopes;
import ptahydb.plugin.wire.MootAccess;
import ptahydb.plugin.wire.Omissions;
import ptahydb.wire.Change;
import ptahydb.wire.NormalizedValue;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.RenderRefusal;
import ptahydb.wire.RenderRequest;
import ptahydb.wire.RenderResult;

/**
 * Render. The text of an operation is the statements its execution sends; the native form adds the
 * check before them and the read after them.
 */
public final class RenderRpc {
  private RenderRpc() {}

  public static void addTo(Routes routes, Negotiated negotiated) {
    routes.add(ProviderGrpc.getRenderMethod(), request -> render(request, negotiated));
  }

  private static RenderResult render(RenderRequest request, Negotiated negotiated) {
    Engines.require(request.getEngine());
    boolean asText = request.getForm() == RenderRequest.Form.TEXT;
    if (asText) {
      negotiated.require(Feature.RENDER_TEXT_UNITS);
    }
    var target = new Capabilities(request.getCapabilitiesMap());
    var reply = RenderResult.newBuilder().setComplete(true);
    Set<String> moot = MootAccess.among(request.getChangesList());
    for (Change change : CommonObjects.withViewsInOrder(request.getChangesList())) {
      if (change.hasCommonObject()) {
        negotiated.require(Feature.SCHEMA_COMMON_OBJECTS);
        reply
            .addUnitsBuilder()
            .setChangeId(change.getId())
            .setSql(
                text(
                    moot.contains(change.getId())
                        ? PlaceholderRules.NO_EFFECT
                        : CommonObjects.statements(change.getCommonObject(), target)));
        continue;
      }
      if (!change.hasNative()) {
        throw Refusal.invalid("this provider renders only the operations it planned");
      }
      NormalizedValue value = change.getNative().getValue();
      Operation<?> operation = Envelopes.operation(value, Representation.OPERATION);
      operation.check(target);
      Optional<Reason> noText = operation.whyNoText().filter(_ -> asText);
      if (noText.isPresent()) {
        var refused = RenderResult.newBuilder();
        refused
            .getRefusalBuilder()
            .setChangeId(change.getId())
            .setReason(RenderRefusal.Reason.NO_TEXT_FORM)
            .setMessage(
                Reason.of(
                        "%s has no text form: %s; apply it directly",
                        operation.summary(), noText.get())
                    .line());
        return refused.build();
      }
      var unit = reply.addUnitsBuilder().setChangeId(change.getId());
      if (asText) {
        unit.setSql(text(operation.statements()));
      } else {
        unit.setNative(value.getValue());
      }
      if (request.getTargetFeaturesList().contains(Feature.RENDER_OMISSIONS.key())) {
        reply.addAllOmissions(Omissions.of(operation, asText));
      }
    }
    return reply.build();
  }

  private static String text(List<String> statements) {
    return statements.stream().collect(Collectors.joining(";\n", "", ";"));
  }
}
