package ptahydb.plugin.export;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ptahydb.kernel.plan.Subject;
import ptahydb.plugin.wire.SourceClaims;
import ptahydb.wire.EncodedFragment;
import ptahydb.wire.EncodedSource;
import ptahydb.wire.EncodedSourcePart;
import ptahydb.wire.HCLSourceBlock;
import ptahydb.wire.SourceEntry;
import ptahydb.wire.SourceFragment;

/** The parts of one standalone object, or of all the facets of one table. */
public final class PartGroup {
  private record Shared(EncodedSourcePart.Builder part, List<String> valueIds) {}

  private final Comparator<String> sharedOrder;
  private final List<String> valueIds = new ArrayList<>();
  private final Map<Object, Shared> parts = new LinkedHashMap<>();

  public PartGroup(FormatWriter writer) {
    this.sharedOrder = writer.sharedOrder();
  }

  public void add(String valueId, List<EncodedSourcePart> written) {
    valueIds.add(valueId);
    for (EncodedSourcePart part : written) {
      Object place = isOnePerTable(part.getFragment()) ? "table" : parts.size();
      Shared shared = parts.get(place);
      if (shared == null) {
        parts.put(place, new Shared(part.toBuilder(), new ArrayList<>(List.of(valueId))));
      } else {
        shared.valueIds().add(valueId);
        shared.part().getFragmentBuilder().mergeValue(part.getFragment().getValue());
      }
    }
  }

  /** Several facets write to it, and the host takes it once. */
  private static boolean isOnePerTable(SourceFragment fragment) {
    return fragment.getYamlKey().getKey().equals(SourceClaims.YAML_GROUP)
        || fragment
            .getGoDirective()
            .getDirective()
            .equals(SourceClaims.goDirectiveOf(Subject.TABLE))
        || fragment.getHclBlock().getSite() == HCLSourceBlock.Site.TABLE_PLATFORM;
  }

  /** A host that takes no groups gets each part alone, with the values that it writes. */
  public void addTo(EncodedSource.Builder reply, boolean grouped) {
    if (grouped) {
      var group = reply.addGroupsBuilder().addAllValueIds(valueIds);
      parts.forEach((place, shared) -> group.addParts(finished(place, shared)));
      return;
    }
    parts.forEach((place, shared) -> {
      EncodedSourcePart part = finished(place, shared);
      reply.addFragments(
          EncodedFragment.newBuilder()
              .setFragment(part.getFragment())
              .setPlacement(part.getPlacement())
              .addAllValueIds(shared.valueIds()));
    });
  }

  private EncodedSourcePart finished(Object place, Shared shared) {
    SourceFragment.Builder fragment =
        shared.part().getFragmentBuilder().setId(valueIds.getFirst() + "/" + place);
    if (isOnePerTable(fragment.build())) {
      var mapping = fragment.getValueBuilder().getMappingBuilder();
      List<SourceEntry> entries =
          mapping.getEntriesList().stream()
              .sorted(Comparator.comparing(SourceEntry::getKey, sharedOrder))
              .toList();
      mapping.clearEntries().addAllEntries(entries);
    }
    return shared.part().build();
  }
}
