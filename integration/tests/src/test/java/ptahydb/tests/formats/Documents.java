package ptahydb.tests.formats;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.DecodeSourceRequest;
import ptahydb.wire.DecodedSourceDocument;
import ptahydb.wire.HCLSourceBlock;
import ptahydb.wire.ModelCoverage;
import ptahydb.wire.NormalizedValue;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.Reference;
import ptahydb.wire.SourceDocument;
import ptahydb.wire.SourceDocument.Format;
import ptahydb.wire.SourceModelValue;
import ptahydb.wire.SourcePosition;
import ptahydb.wire.SourceSpan;
import ptahydb.wire.SourceValue;
import ptahydb.wire.ValueModel;
import ptahydb.workbench.export.Encoding;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Features;
import ptahydb.workbench.schema.Key;
import ptahydb.workbench.schema.Subjects;
import ptahydb.workbench.schema.Values;
import ptahydb.workbench.source.SourceCoverage;

/** Go and HCL documents as Ptah sends them once it has parsed the file. */
final class Documents {
  private static final SourcePosition START =
      SourcePosition.newBuilder().setLine(1).setColumn(1).build();
  private static final SourceSpan SPAN =
      SourceSpan.newBuilder().setStart(START).setEnd(START).build();

  private Documents() {}

  static SourceDocument.Builder empty(Target target, Format format) {
    List<String> ofPlatform =
        target.engine().getHclSource().getBlocksList().stream()
            .filter(claim ->
                format == Format.HCL && claim.getSite() == HCLSourceBlock.Site.TABLE_PLATFORM)
            .flatMap(claim -> claim.getModelsList().stream())
            .toList();
    List<ValueModel> models =
        target.engine().getValueModelsList().stream()
            .filter(model -> model.getSourceFormatsCount() > 0)
            .filter(model ->
                model.getSourceFormatsList().contains(format)
                    || ofPlatform.contains(model.getKind()))
            .toList();
    return SourceDocument.newBuilder()
        .setId("d")
        .setFile("schema")
        .setFormat(format)
        .addAllModels(models);
  }

  /** The file that Ptah writes from an export, as it reads it back. */
  static SourceDocument.Builder of(Target target, Encoding export) {
    return empty(target, export.request().getFormat())
        .addAllBindings(export.request().getBindingsList())
        .addAllFragments(export.fragments())
        .addAllLimits(export.reply().getLimitsList());
  }

  static DecodedSourceDocument decode(Target target, SourceDocument.Builder document) {
    var request =
        DecodeSourceRequest.newBuilder()
            .setEngine(target.engine().getId())
            .addDocuments(
                (SourceDocument) parsed(document.build(), document.getFormat() == Format.HCL));
    return target
        .host()
        .call(ProviderGrpc.getDecodeSourceMethod(), request.build())
        .getDocuments(0);
  }

  /** The decoded values under an account of what the file describes, bound to the target. */
  static Features features(Target target, DecodedSourceDocument decoded, ModelCoverage account) {
    var subjects = new Subjects(target.engine(), "");
    return Values.bind(
        target,
        SourceCoverage.features(subjects, values(decoded).map(subjects::record).toList(), account));
  }

  private static Stream<NormalizedValue> values(DecodedSourceDocument decoded) {
    return decoded.getFragmentsList().stream()
        .flatMap(fragment -> fragment.getValuesList().stream())
        .map(SourceModelValue::getValue);
  }

  /** Each value's payload, by its model and its owner. */
  static Map<String, String> payloads(DecodedSourceDocument decoded) {
    return payloads(values(decoded));
  }

  static Map<String, String> payloads(DesiredSchema schema) {
    return payloads(schema.features().records().stream().map(ComparisonRecord::getValue));
  }

  private static Map<String, String> payloads(Stream<NormalizedValue> values) {
    Map<String, String> payloads = new TreeMap<>();
    values
        .map(NormalizedValue::getValue)
        .forEach(value -> {
          Reference owner = value.getOwner();
          String model = value.getKind().substring(value.getKind().lastIndexOf('/') + 1);
          String path =
              Key.table(owner.getSchema(), String.join("/", owner.getPathList())).qualifiedName();
          payloads.put(
              model + " of " + path + " " + owner.getName(), value.getPayload().toStringUtf8());
        });
    return payloads;
  }

  /** A file has positions and names no database, and Ptah hands over a number of HCL as text. */
  private static Message parsed(Message written, boolean hcl) {
    Message.Builder read = written.toBuilder();
    for (FieldDescriptor field : written.getDescriptorForType().getFields()) {
      if (field.getJavaType() != FieldDescriptor.JavaType.MESSAGE) {
        continue;
      }
      if (field.getMessageType().equals(SourceSpan.getDescriptor())) {
        read.setField(field, SPAN);
      } else if (field.isRepeated()) {
        read.setField(
            field,
            ((List<?>) written.getField(field))
                .stream().map(item -> parsed((Message) item, hcl)).toList());
      } else if (written.hasField(field)) {
        read.setField(field, parsed((Message) written.getField(field), hcl));
      }
    }
    if (read instanceof Reference.Builder reference) {
      reference.clearDatabase();
    } else if (hcl && read instanceof SourceValue.Builder value && value.hasNumber()) {
      value.setText(value.getNumber());
    }
    return read.build();
  }
}
