package ptahydb.plugin.rpc;

import static ptahydb.kernel.Reason.term;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import ptahydb.generated.Feature;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Model.Placement;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.model.Shape;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.plugin.export.ExportLimits;
import ptahydb.plugin.export.FormatWriter;
import ptahydb.plugin.export.GoWriter;
import ptahydb.plugin.export.PartGroup;
import ptahydb.plugin.export.ValueExport;
import ptahydb.plugin.export.YamlWriter;
import ptahydb.plugin.hcl.HclWriter;
import ptahydb.plugin.wire.Envelopes;
import ptahydb.plugin.wire.Identities;
import ptahydb.plugin.wire.ValueModels;
import ptahydb.wire.EncodeLoss;
import ptahydb.wire.EncodeSourceRequest;
import ptahydb.wire.EncodeSourceValue;
import ptahydb.wire.EncodedSource;
import ptahydb.wire.EncodedSourcePart;
import ptahydb.wire.Engine;
import ptahydb.wire.Envelope;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.SourceBinding;
import ptahydb.wire.SourceDocument.Format;
import ptahydb.wire.ValueModel;

/** EncodeSource: every value as the parts that DecodeSource reads back, or as a named loss. */
public final class EncodeRpc {
  /** The value is what a source can state, and {@code unstated} the rest of what was read. */
  private record Given(EncodeSourceValue sent, ModelValue<?> value, Optional<Reason> unstated) {
    String id() {
      return sent.getValue().getId();
    }
  }

  private final EncodeSourceRequest request;
  private final Negotiated negotiated;
  private final FormatWriter writer;
  private final Set<String> claimed;
  private final Map<String, SourceBinding> tables;
  private final EncodedSource.Builder reply = EncodedSource.newBuilder().setComplete(true);

  EncodeRpc(EncodeSourceRequest request, Negotiated negotiated) {
    Engines.require(request.getEngine());
    Engine engine = negotiated.engine();
    this.request = request;
    this.negotiated = negotiated;
    this.writer =
        switch (request.getFormat()) {
          case YAML -> new YamlWriter(engine.getYamlSourceKeysList());
          case HCL -> new HclWriter(engine.getHclSource().getBlocksList());
          case GO_ANNOTATIONS ->
              new GoWriter(
                  engine.getGoSourceDirectivesList(),
                  negotiated.has(Feature.SOURCE_GO_PLACEMENTS.key()));
          case SQL, FORMAT_UNSPECIFIED, UNRECOGNIZED ->
              throw Refusal.invalid("an export is in YAML, HCL or Go");
        };
    this.claimed =
        engine.getValueModelsList().stream()
            .filter(model -> model.getSourceFormatsList().contains(request.getFormat()))
            .map(ValueModel::getKind)
            .collect(Collectors.toSet());
    this.tables =
        request.getBindingsList().stream()
            .collect(Collectors.toMap(SourceBinding::getId, binding -> binding));
  }

  public static void addTo(Routes routes, Negotiated negotiated) {
    routes.add(
        ProviderGrpc.getEncodeSourceMethod(),
        request -> new EncodeRpc(request, negotiated).encode());
  }

  EncodedSource encode() {
    // The host writes the header of an HCL file itself.
    if (request.getFormat() != Format.HCL) {
      boolean headers =
          request.getFormat() == Format.GO_ANNOTATIONS
              && negotiated.has(Feature.SOURCE_LIMITS.key());
      reply.addAllLimits(ExportLimits.of(request, claimed, headers));
    }
    List<Given> values =
        new ArrayList<>(request.getValuesList().stream().map(EncodeRpc::given).toList());
    values.sort(Comparator.comparingInt(given -> writer.rank(given.value())));
    boolean grouped = negotiated.has(Feature.SOURCE_ENCODE_GROUPS.key());
    Map<List<String>, PartGroup> groups = new LinkedHashMap<>();
    for (Given given : values) {
      Optional<SourceBinding> table = table(given);
      Optional<Reason> lacking =
          given
              .unstated()
              .map(what -> Reason.of("a part of %s: %s", given.value().subject(), what));
      if (lacking.isPresent() && request.getFormat() != Format.HCL) {
        lose(given, lacking.get());
        continue;
      }
      try {
        List<EncodedSourcePart> parts = parts(given, table, grouped);
        groups
            .computeIfAbsent(
                table.map(it -> List.of(it.getId())).orElse(List.of("", given.id())),
                _ -> new PartGroup(writer))
            .add(given.id(), parts);
        // Only a platform block is written in part. The host reports an object's from its read.
        lacking
            .filter(_ -> table.isPresent())
            .ifPresent(what -> reply.addLosses(loss(given, what)));
      } catch (Refusal why) {
        lose(given, why.reason());
      }
    }
    groups.values().forEach(group -> group.addTo(reply, grouped));
    request.getColumnsList().stream().flatMap(GoWriter::fieldType).forEach(reply::addFieldTypes);
    return negotiated.fitting(reply.build());
  }

  private static Given given(EncodeSourceValue sent) {
    Envelope envelope = sent.getValue().getValue();
    return given(
        sent,
        Envelopes.value(
            ValueModels.rules(envelope.getKind(), Representation.DESIRED),
            sent.getValue(),
            Representation.DESIRED));
  }

  /** A source's value stays as its author wrote it; only that of a read names a database. */
  private static <T> Given given(EncodeSourceValue sent, ModelValue<T> whole) {
    Shape<T> shape = whole.rules().model().shape();
    var stated =
        new ModelValue<>(
            whole.rules(), whole.subject(), shape.only(whole.value(), shape.declarable()));
    boolean read = !sent.getValue().getValue().getOwner().getDatabase().isEmpty();
    return new Given(
        sent, read ? ValueExport.brief(stated) : stated, shape.unstated(whole.value()));
  }

  private Optional<SourceBinding> table(Given given) {
    ModelValue<?> value = given.value();
    if (value.rules().model().placement() != Placement.FACET) {
      return Optional.empty();
    }
    SourceBinding table = tables.get(given.sent().getBindingId());
    if (table == null
        || !Identities.subject(table.getObject()).path().equals(value.subject().path())) {
      throw Refusal.invalid("a setting of %s is not bound to its table", value.subject());
    }
    return Optional.of(table);
  }

  private List<EncodedSourcePart> parts(
      Given given, Optional<SourceBinding> table, boolean grouped) {
    Envelope envelope = given.sent().getValue().getValue();
    String database = envelope.getOwner().getDatabase();
    if (envelope.hasContext()
        && !database.isEmpty()
        && !database.equals(envelope.getContext().getDatabase())) {
      throw Refusal.unsupported("%s, which is of another database", given.value().subject());
    }
    List<EncodedSourcePart> parts =
        new ValueExport(writer, negotiated.engine().getIndexKindsList(), SourceRpc::values)
            .parts(given.value(), table);
    if (parts.size() > 1 && !grouped) {
      throw Refusal.unsupported(
          "%s, which needs a Ptah that writes one value as several declarations",
          given.value().subject());
    }
    return parts;
  }

  private EncodeLoss loss(Given given, Reason what) {
    String format =
        request.getFormat() == Format.GO_ANNOTATIONS ? "Go" : request.getFormat().name();
    return EncodeLoss.newBuilder()
        .setValueId(given.id())
        .setMessage(Reason.of("not represented in %s: %s", term(format), what).line())
        .build();
  }

  private void lose(Given given, Reason what) {
    EncodeLoss loss = loss(given, what);
    // The host goes on after a loss in HCL, under a header that would take the value for absent.
    if (request.getFormat() == Format.HCL
        && claimed.contains(given.value().rules().model().kind())) {
      throw Refusal.unsupported("%s", term(loss.getMessage()));
    }
    reply.addLosses(loss);
  }
}
