package ptahydb.plugin.rpc;

import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.plugin.wire.Envelopes;
import ptahydb.plugin.wire.ValueModels;
import ptahydb.wire.ConvertValuesRequest;
import ptahydb.wire.Envelope;
import ptahydb.wire.NormalizeValuesRequest;
import ptahydb.wire.NormalizedValue;
import ptahydb.wire.NormalizedValues;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ValueInput;

/** NormalizeValues and ConvertValues, the same for every model. */
public final class ValueRpcs {
  private ValueRpcs() {}

  public static void addTo(Routes routes) {
    routes.add(ProviderGrpc.getNormalizeValuesMethod(), ValueRpcs::normalize);
    routes.add(ProviderGrpc.getConvertValuesMethod(), ValueRpcs::convert);
  }

  private static NormalizedValues normalize(NormalizeValuesRequest request) {
    Engines.require(request.getEngine());
    var reply = NormalizedValues.newBuilder().setComplete(true);
    for (ValueInput input : request.getValuesList()) {
      Representation representation = ValueModels.representation(input.getRepresentation());
      reply.addValues(Envelopes.normalize(input.getId(), input.getValue(), representation));
    }
    return reply.build();
  }

  /** The two representations differ only in what a read alone states, such as access. */
  private static NormalizedValues convert(ConvertValuesRequest request) {
    Engines.require(request.getEngine());
    Representation from = ValueModels.representation(request.getFrom());
    Representation to = ValueModels.representation(request.getTo());
    if (!(from == Representation.DESIRED && to == Representation.OBSERVED)
        && !(from == Representation.OBSERVED && to == Representation.DESIRED)) {
      throw Refusal.invalid("values convert only between desired and observed");
    }
    var reply = NormalizedValues.newBuilder().setComplete(true);
    for (NormalizedValue input : request.getValuesList()) {
      Envelope given = input.getValue();
      ModelValue<?> value = Envelopes.value(ValueModels.rules(given.getKind(), from), input, from);
      Envelope converted = Envelopes.of(value.declared(), to, "");
      reply.addValues(
          Envelopes.receipt(
              input.getId(),
              given.toBuilder()
                  .setDefinitionSha256(converted.getDefinitionSha256())
                  .setPayload(converted.getPayload())
                  .build(),
              to));
    }
    return reply.build();
  }
}
