package ptahydb.workbench.export;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.wire.ComparisonKindCoverage;
import ptahydb.wire.ComparisonKnowledgeSource;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.ComparisonRegion;
import ptahydb.wire.ComparisonSubjectCoverage;
import ptahydb.wire.DeclaredColumn;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.EncodeSourceRequest;
import ptahydb.wire.EncodedFragment;
import ptahydb.wire.EncodedSource;
import ptahydb.wire.EncodedSourcePart;
import ptahydb.wire.ModelCoverage;
import ptahydb.wire.ModelKnowledge;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.Reference;
import ptahydb.wire.SourceBinding;
import ptahydb.wire.SourceDocument.Format;
import ptahydb.wire.SourceFragment;
import ptahydb.wire.SourceModelValue.Placement;
import ptahydb.wire.ValueInput.Representation;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.Coverage;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Features;
import ptahydb.workbench.schema.Key;
import ptahydb.workbench.schema.Slot;

/** A schema's values as the provider writes them in one format. */
public record Encoding(EncodeSourceRequest request, EncodedSource reply) {

  public static Encoding of(Target target, DesiredSchema schema, Format format) {
    target.host().require("source.encode", "an export");
    String engine = target.engine().getId();
    var request = EncodeSourceRequest.newBuilder().setFormat(format);
    Map<Key, SourceBinding.Builder> bindings = new LinkedHashMap<>();
    schema
        .tables()
        .forEach((key, table) -> {
          String id = bindingOf(key);
          bindings.put(
              key,
              request
                  .addBindingsBuilder()
                  .setId(id)
                  .setEntryKey(key.name())
                  .setObject(key.reference(engine)));
          if (format == Format.GO_ANNOTATIONS) {
            addColumns(request, id, table);
          }
        });
    for (ComparisonRecord record : Features.numbered(schema.features().records())) {
      var value =
          request
              .addValuesBuilder()
              .setValue(record.getValue())
              .setPlacement(Placement.NATIVE_OBJECT);
      if (!Slot.of(record).isObject()) {
        SourceBinding.Builder table =
            Key.of(record.getSubject()).owningTable().map(bindings::get).orElseThrow();
        table.getObjectBuilder().setDatabase(record.getValue().getValue().getOwner().getDatabase());
        value.setPlacement(Placement.FACET).setBindingId(table.getId());
      }
    }
    // Ptah writes the header of an HCL file itself.
    if (format != Format.HCL) {
      request.setCoverage(coverage(engine, schema.features()));
    }
    return new Encoding(
        request.build(), target.call(ProviderGrpc.getEncodeSourceMethod(), request.build()));
  }

  static String bindingOf(Key table) {
    return "table:" + table.schema() + "/" + table.name();
  }

  /** The fragments in the provider's order, whichever shape its reply has. */
  public List<SourceFragment> fragments() {
    return Stream.concat(
            reply.getFragmentsList().stream().map(EncodedFragment::getFragment),
            reply.getGroupsList().stream()
                .flatMap(group -> group.getPartsList().stream())
                .map(EncodedSourcePart::getFragment))
        .toList();
  }

  private static void addColumns(
      EncodeSourceRequest.Builder request, String binding, DeclaredTable table) {
    List<String> key = DesiredSchema.primaryKey(table);
    for (DeclaredColumn column : table.getColumnsList()) {
      request
          .addColumnsBuilder()
          .setBindingId(binding)
          .setName(column.getName())
          .setType(column.getType())
          .setNullable(column.getNullable())
          .setPrimaryKey(key.contains(column.getName()));
    }
  }

  private static ModelCoverage.Builder coverage(String engine, Features features) {
    var coverage = ModelCoverage.newBuilder().setRepresentation(Representation.DESIRED);
    for (ComparisonKindCoverage kind : features.coverage().getKindsList()) {
      coverage
          .addKindsBuilder()
          .setModel(kind.getModel())
          .setKnowledge(
              kind.getSourcesList().stream()
                  .flatMap(source -> unknown(source).stream())
                  .findFirst()
                  .orElse(Coverage.COMPLETE));
    }
    for (ComparisonSubjectCoverage claim : features.coverage().getSubjectsList()) {
      Key key = Key.of(claim.getSubject());
      Reference.Builder subject = key.reference(engine).toBuilder().clearPath();
      if (!key.parent().isEmpty()) {
        subject.addPath(key.parent());
      }
      coverage
          .addSubjectsBuilder()
          .setKind(claim.getKind())
          .setSubject(subject)
          .setNormalizedSubject(subject)
          .setKnowledge(claim.getKnowledge());
    }
    return coverage;
  }

  /** A read that knows a model in every region it lists is complete for that selection. */
  private static Optional<ModelKnowledge> unknown(ComparisonKnowledgeSource source) {
    return (source.getRegionsCount() == 0
            ? Stream.of(source.getOutside())
            : source.getRegionsList().stream().map(ComparisonRegion::getKnowledge))
        .filter(Coverage::isUnknown)
        .findFirst();
  }
}
