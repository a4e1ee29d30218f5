package ptahydb.plugin.export;

import java.util.List;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.model.ScalarType;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.kernel.source.Declaration.Sequence;
import ptahydb.plugin.wire.Sources;
import ptahydb.wire.EncodedFragment.Placement;
import ptahydb.wire.EncodedSourcePart;
import ptahydb.wire.SourceFragment;

/** What every writer does to make a part. */
public final class Parts {
  static final String NAME = "name";
  static final String SCHEMA = "schema";

  private Parts() {}

  public static EncodedSourcePart of(SourceFragment.Builder fragment, Placement placement) {
    return EncodedSourcePart.newBuilder().setFragment(fragment).setPlacement(placement).build();
  }

  public static EncodedSourcePart holding(SourceFragment.Builder fragment, Declaration content) {
    return of(fragment.setValue(Sources.value(content)), Placement.PLACEMENT_UNSPECIFIED);
  }

  /** The records of a list among the stated settings. */
  public static List<Mapping> records(Mapping stated, String list) {
    return stated.get(list).orElse(stated) instanceof Sequence sequence
        ? sequence.items().stream().map(Binder::mapping).toList()
        : List.of();
  }

  public static String nameOf(Mapping record) {
    return record.get(NAME).map(new ScalarType.Text()::read).orElseThrow();
  }

  /** The selector of the YAML and Go claims that declare the value's model whole. */
  static String selector(ModelValue<?> value) {
    String kind = value.rules().model().kind();
    return kind.substring(kind.lastIndexOf('/') + 1);
  }
}
