package ptahydb.workbench.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import ptahydb.wire.ComparisonCoverage;
import ptahydb.wire.ComparisonKindCoverage;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.ConvertValuesRequest;
import ptahydb.wire.DatabaseContext;
import ptahydb.wire.Envelope;
import ptahydb.wire.NormalizeValuesRequest;
import ptahydb.wire.NormalizedValue;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.Reference;
import ptahydb.wire.ValueInput;
import ptahydb.wire.ValueInput.Representation;
import ptahydb.wire.ValueModel;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.Target;

/** The provider's opaque values: the host has their owner normalize, bind and convert them. */
public final class Values {

  private Values() {}

  public static NormalizedValue numbered(NormalizedValue value, int position) {
    return value.toBuilder().setId(Integer.toString(position)).build();
  }

  /** Ptah's equality: the projection and the facts beside it, never the payload. */
  public static boolean same(NormalizedValue one, NormalizedValue other) {
    return meaning(one).equals(meaning(other))
        && Set.copyOf(one.getValue().getRequiredFeaturesList())
            .equals(Set.copyOf(other.getValue().getRequiredFeaturesList()))
        && required(one).equals(required(other));
  }

  public static List<NormalizedValue> normalize(
      Target target, Representation representation, List<Envelope> envelopes) {
    if (envelopes.isEmpty()) {
      return List.of();
    }
    NormalizeValuesRequest.Builder request = NormalizeValuesRequest.newBuilder();
    for (Envelope envelope : envelopes) {
      request.addValues(
          ValueInput.newBuilder()
              .setId(Integer.toString(request.getValuesCount()))
              .setRepresentation(representation)
              .setValue(envelope));
    }
    return target.call(ProviderGrpc.getNormalizeValuesMethod(), request.build()).getValuesList();
  }

  /** Ties declared values to the target's database, if any; those read from another move to it. */
  public static Features bind(Target target, Features declared) {
    if (target.context().isEmpty() || !target.host().negotiated("values.context")) {
      return declared;
    }
    DatabaseContext context = target.context().get();
    List<Envelope> envelopes = new ArrayList<>();
    List<Reference> owners = new ArrayList<>();
    for (ComparisonRecord record : declared.records()) {
      Envelope.Builder envelope = record.getValue().getValue().toBuilder();
      Reference.Builder normalizedOwner = record.getValue().getNormalizedOwner().toBuilder();
      if (envelope.hasContext() && !envelope.getContext().equals(context)) {
        envelope.getOwnerBuilder().clearDatabase();
        normalizedOwner.clearDatabase();
      }
      envelopes.add(envelope.setContext(context).build());
      owners.add(normalizedOwner.build());
    }
    List<NormalizedValue> bound = normalize(target, Representation.DESIRED, envelopes);
    if (!bound.stream().map(NormalizedValue::getNormalizedOwner).toList().equals(owners)) {
      throw Failure.rejected("binding values to the database changed a normalized owner");
    }
    return declared.withValues(Representation.DESIRED, bound, declared.coverage());
  }

  /** Conversion changes the form of values and keeps what is known; it learns nothing. */
  public static Features convert(
      Target target, Features features, Representation from, Representation to) {
    ConvertValuesRequest.Builder request =
        ConvertValuesRequest.newBuilder().setFrom(from).setTo(to);
    Features.numbered(features.records()).forEach(record -> request.addValues(record.getValue()));
    List<NormalizedValue> converted =
        request.getValuesCount() == 0
            ? List.of()
            : target.call(ProviderGrpc.getConvertValuesMethod(), request.build()).getValuesList();
    ComparisonCoverage.Builder coverage = features.coverage().toBuilder();
    for (ComparisonKindCoverage.Builder kind : coverage.getKindsBuilderList()) {
      kind.setModel(model(target, kind.getModel().getKind(), to));
    }
    return features.withValues(to, converted, coverage.build());
  }

  public static ValueModel model(Target target, String kind, Representation representation) {
    return target.engine().getValueModelsList().stream()
        .filter(one -> one.getKind().equals(kind) && one.getRepresentation() == representation)
        .findFirst()
        .orElseThrow(() -> Failure.rejected("%s has no %s model", kind, representation));
  }

  private static NormalizedValue meaning(NormalizedValue value) {
    NormalizedValue.Builder meaning = value.toBuilder().clearId().clearRequiredObjects();
    meaning.getValueBuilder().clearPayload().clearOwner().clearRequiredFeatures();
    meaning.getNormalizedOwnerBuilder().clearDisplayName();
    return meaning.build();
  }

  private static Set<Key> required(NormalizedValue value) {
    return value.getRequiredObjectsList().stream().map(Key::of).collect(Collectors.toSet());
  }
}
