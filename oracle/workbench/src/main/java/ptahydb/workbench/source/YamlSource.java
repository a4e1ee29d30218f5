package ptahydb.workbench.source;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.DeclaredCommonObjects;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.DecodeSourceRequest;
import ptahydb.wire.DecodedSourceDocument;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.Reference;
import ptahydb.wire.SourceBinding;
import ptahydb.wire.SourceDocument;
import ptahydb.wire.SourceFragment;
import ptahydb.wire.SourceModelValue;
import ptahydb.workbench.Failure;
import ptahydb.workbench.TextFiles;
import ptahydb.workbench.host.Host;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Key;
import ptahydb.workbench.schema.Slot;
import ptahydb.workbench.schema.Subjects;

/** Loads one YAML schema: the host reads the tables and the provider decodes the keys it claims. */
final class YamlSource {

  private YamlSource() {}

  static DesiredSchema load(Host host, Path path) {
    YamlFile file = new YamlFile(path, TextFiles.read(path));
    YamlClaims claims = new YamlClaims(host.engine(), file);
    YamlEntry root = new YamlEntry(file, "a schema", file.root());
    DeclaredCommonObjects.Builder common =
        DeclaredCommonObjects.newBuilder().addAllViews(YamlViews.read(root));
    YamlAccess.read(host, root, common);
    List<DeclaredTable> tables = YamlTables.read(root, claims);
    SourceDocument document = claims.document();
    // Ptah states no target features in this one call.
    DecodedSourceDocument decoded =
        host.engine().getYamlSourceKeysCount() == 0
            ? DecodedSourceDocument.getDefaultInstance()
            : host.call(
                    ProviderGrpc.getDecodeSourceMethod(),
                    DecodeSourceRequest.newBuilder()
                        .setEngine(host.engine().getId())
                        .addDocuments(document)
                        .build())
                .getDocuments(0);
    Subjects subjects = new Subjects(host.engine(), "");
    return DesiredSchema.of(
            tables,
            SourceCoverage.features(
                subjects, records(subjects, document, decoded), decoded.getCoverage()))
        .with(common.build());
  }

  private static List<ComparisonRecord> records(
      Subjects subjects, SourceDocument document, DecodedSourceDocument decoded) {
    Map<String, Reference> bound =
        document.getBindingsList().stream()
            .collect(Collectors.toMap(SourceBinding::getId, SourceBinding::getObject));
    List<ComparisonRecord> records = new ArrayList<>();
    for (int i = 0; i < document.getFragmentsCount(); i++) {
      SourceFragment fragment = document.getFragments(i);
      Reference table = bound.getOrDefault(fragment.getBindingId(), Reference.getDefaultInstance());
      for (SourceModelValue value : decoded.getFragments(i).getValuesList()) {
        ComparisonRecord record = subjects.record(value.getValue());
        if (value.getPlacement() == SourceModelValue.Placement.FACET
            && !mayAttach(fragment, table, Key.of(record.getSubject()))) {
          throw Failure.rejected(
              "the YAML key %s cannot declare %s", fragment.getYamlKey().getKey(), Slot.of(record));
        }
        records.add(record);
      }
    }
    return records;
  }

  private static boolean mayAttach(SourceFragment fragment, Reference bound, Key owner) {
    Key table = Key.table(bound.getSchema(), bound.getName());
    Reference entry = fragment.getSubject();
    return switch (fragment.getYamlKey().getScope()) {
      case TABLE -> owner.equals(table) || owner.equals(table.child(Key.COLUMN, owner.name()));
      case COLUMN, INDEX -> owner.equals(table.child(entry.getKind(), entry.getName()));
      default -> fragment.hasIndexKind() ? owner.equals(table) : owner.kind().equals(Key.TABLE);
    };
  }
}
