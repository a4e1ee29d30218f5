package ptahydb.plugin.rpc;

import java.util.Arrays;
import java.util.List;
import ptahydb.generated.Feature;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Subject;
import ptahydb.plugin.wire.Envelopes;
import ptahydb.plugin.wire.Identities;
import ptahydb.wire.DecodeSourceRequest;
import ptahydb.wire.EncodeSourceRequest;
import ptahydb.wire.EncodedSource;
import ptahydb.wire.EncodedSourcePart;
import ptahydb.wire.SourceDocument;
import ptahydb.wire.SourceDocument.Format;
import ptahydb.wire.SourceModelValue.Placement;

/** Exports and their reading back, for a host that lists some of the features. */
record Exports(Negotiated negotiated) {
  static final Exports OF_NEWEST = without();

  static Exports without(Feature... missing) {
    return new Exports(
        new Negotiated(
            Descriptions.of(
                Arrays.stream(Feature.values())
                    .filter(it -> !List.of(missing).contains(it))
                    .toList())));
  }

  /** The values get the ids 0, 1 and so on, and a table's binding is its path. */
  static EncodeSourceRequest.Builder request(Format format, List<? extends ModelValue<?>> values) {
    var request = EncodeSourceRequest.newBuilder().setEngine("ydb").setFormat(format);
    for (ModelValue<?> value : values) {
      String id = Integer.toString(request.getValuesCount());
      var sent =
          request
              .addValuesBuilder()
              .setPlacement(Placement.NATIVE_OBJECT)
              .setValue(
                  Envelopes.receipt(
                      id, Envelopes.of(value, Representation.DESIRED, ""), Representation.DESIRED));
      if (!value.rules().model().isWhole()) {
        String table = value.subject().path().toString();
        sent.setPlacement(Placement.FACET).setBindingId(table);
        if (request.getBindingsList().stream()
            .noneMatch(binding -> binding.getId().equals(table))) {
          request
              .addBindingsBuilder()
              .setId(table)
              .setObject(Identities.reference(Subject.table(value.subject().path()), ""));
        }
      }
    }
    return request;
  }

  EncodedSource encode(EncodeSourceRequest.Builder request) {
    return new EncodeRpc(request.build(), negotiated).encode();
  }

  static List<EncodedSourcePart> parts(EncodedSource export) {
    return export.getGroupsList().stream().flatMap(group -> group.getPartsList().stream()).toList();
  }

  List<ModelValue<?>> readBack(EncodeSourceRequest.Builder request, EncodedSource export) {
    var document =
        SourceDocument.newBuilder()
            .setFormat(request.getFormat())
            .addAllBindings(request.getBindingsList());
    parts(export).forEach(part -> document.addFragments(part.getFragment()));
    var decoding = DecodeSourceRequest.newBuilder().setEngine("ydb").addDocuments(document).build();
    return SourceRpc.decode(decoding, negotiated).getDocuments(0).getFragmentsList().stream()
        .flatMap(fragment -> fragment.getValuesList().stream())
        .<ModelValue<?>>map(
            value -> Envelopes.value(value.getValue().getValue(), Representation.DESIRED))
        .toList();
  }
}
