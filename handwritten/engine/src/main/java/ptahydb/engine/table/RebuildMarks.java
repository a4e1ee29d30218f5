package ptahydb.engine.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import ptahydb.generated.RebuildMark;
import ptahydb.generated.RowTableProperties;
import ptahydb.generated.TableAttribute;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.source.Json;

/**
 * The attribute by which a rebuild knows its tables. An attribute follows a table through a rename,
 * so the name that a marked table has now says which part it plays.
 */
public final class RebuildMarks {
  public static final String ATTRIBUTE = "ptah.rebuild";

  private RebuildMarks() {}

  /** Nothing for a value that no rebuild wrote. */
  public static Optional<RebuildMark> read(String value) {
    try {
      return Optional.of(Binder.bind(RebuildMark.SHAPE, Json.read(value.getBytes(UTF_8))));
    } catch (Refusal _) {
      return Optional.empty();
    }
  }

  public static Optional<RebuildMark> of(RowTableProperties held) {
    return held.attributes().stream()
        .filter(attribute -> attribute.name().equals(ATTRIBUTE))
        .findAny()
        .flatMap(TableAttribute::value)
        .flatMap(RebuildMarks::read);
  }

  public static Optional<RebuildMark> of(YdbTable held) {
    return of(held.properties());
  }

  public static String write(RebuildMark mark) {
    return new String(Json.write(Binder.encode(RebuildMark.SHAPE, mark)), UTF_8);
  }

  /** Whether a table of this name is one of the rebuild's own, which no schema declares. */
  public static boolean isScratch(RebuildMark mark, SchemePath path) {
    return path.name().equals(mark.fresh()) || path.name().equals(mark.retired());
  }

  public static List<TableAttribute> otherAttributes(RowTableProperties held) {
    return held.attributes().stream().filter(other -> !other.name().equals(ATTRIBUTE)).toList();
  }
}
