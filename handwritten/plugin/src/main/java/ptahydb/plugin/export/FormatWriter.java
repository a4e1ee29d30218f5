package ptahydb.plugin.export;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import ptahydb.generated.YdbIndex;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.wire.EncodedSourcePart;

/**
 * How one format spells values. A writer says what its claims can and leaves out the rest; the
 * caller finds what is missing by decoding the parts, and gives them their ids and their owners.
 */
public interface FormatWriter {
  /** The parts that declare a value, which states these settings. */
  List<EncodedSourcePart> parts(ModelValue<?> value, Mapping stated);

  /** A part that writes nothing, to account for a facet that states nothing. */
  Optional<EncodedSourcePart> blank(ModelValue<?> value);

  /** The options of a vector, full-text or local index, if the format can declare that index. */
  Optional<Mapping> indexOptions(YdbIndex index, Mapping options);

  /** The order of the entries of a part that several values share. */
  default Comparator<String> sharedOrder() {
    return Comparator.comparingInt(_ -> 0);
  }

  /** The place of a standalone object among the others, the lowest first. */
  default int rank(ModelValue<?> object) {
    return 0;
  }
}
