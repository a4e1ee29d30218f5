package ptahydb.tests.formats;

import java.util.List;
import java.util.Set;
import ptahydb.wire.DecodedSourceDocument;
import ptahydb.wire.ModelCoverage;
import ptahydb.wire.ModelPredecessor;
import ptahydb.wire.SourceDocument;
import ptahydb.wire.SourceEntry;
import ptahydb.wire.SourceFragment;
import ptahydb.wire.ValueInput.Representation;
import ptahydb.workbench.export.Encoding;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.Coverage;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Values;

/** A database in the HCL that the Go provider had: nodes, global indexes and TTLs that delete. */
final class GoProviderHcl {
  /** What stands at the head of the file. */
  enum Header {
    /** Ptah takes no account of the file from the provider. */
    NONE,
    /** A ptah:not-described entry, for which Ptah takes the provider's account. */
    LIMIT,
    /** An export's ptah:feature-coverage, which names models by the Go provider's identities. */
    CAPTURED
  }

  /** Ptah's header never calls a model complete that only a platform block states. */
  private static final Set<String> OF_PLATFORM_BLOCK =
      Set.of(
          "row-table-properties",
          "column-properties",
          "column-storage-properties",
          "table-changefeeds");

  private GoProviderHcl() {}

  static DesiredSchema of(Target target, DesiredSchema read, Header header) {
    SourceDocument.Builder document =
        Documents.of(target, Encoding.of(target, read, SourceDocument.Format.HCL));
    List<SourceFragment> all = document.getFragmentsList();
    document
        .clearFragments()
        .addAllFragments(
            all.stream()
                .filter(GoProviderHcl::hadWords)
                .map(GoProviderHcl::withoutNewOverrides)
                .toList());
    if (header == Header.LIMIT) {
      document.addLimitsBuilder().setKind("coordination_node").setName("elsewhere/node");
    }
    DecodedSourceDocument decoded = Documents.decode(target, document);
    ModelCoverage account =
        switch (header) {
          case NONE -> ModelCoverage.getDefaultInstance();
          case LIMIT -> decoded.getCoverage();
          case CAPTURED -> captured(target);
        };
    return read.with(Documents.features(target, decoded, account));
  }

  private static boolean hadWords(SourceFragment fragment) {
    return fragment.hasIndexKind()
        ? fragment.getInheritedAttributes().getEntries(0).getValue().getText().startsWith("GLOBAL")
        : Set.of("coordination_node", "index", "ydb").contains(fragment.getHclBlock().getType());
  }

  private static SourceFragment withoutNewOverrides(SourceFragment fragment) {
    if (!fragment.getHclBlock().getType().equals("ydb")) {
      return fragment;
    }
    List<SourceEntry> ttl =
        fragment.getValue().getMapping().getEntriesList().stream()
            .filter(entry -> entry.getKey().startsWith("row_deletion_"))
            .toList();
    SourceFragment.Builder written = fragment.toBuilder();
    written.getValueBuilder().getMappingBuilder().clearEntries().addAllEntries(ttl);
    return written.build();
  }

  /** The most that such a header can claim: every former identity that Ptah would accept. */
  private static ModelCoverage captured(Target target) {
    var coverage = ModelCoverage.newBuilder();
    target.engine().getModelPredecessorsList().stream()
        .filter(former -> former.getRepresentation() == Representation.DESIRED)
        .map(ModelPredecessor::getKind)
        .distinct()
        .forEach(kind ->
            coverage
                .addKindsBuilder()
                .setModel(Values.model(target, kind, Representation.DESIRED))
                .setKnowledge(
                    OF_PLATFORM_BLOCK.contains(kind.substring(kind.lastIndexOf('/') + 1))
                        ? Coverage.uninspected("only a platform block states it")
                        : Coverage.COMPLETE));
    return coverage.build();
  }
}
