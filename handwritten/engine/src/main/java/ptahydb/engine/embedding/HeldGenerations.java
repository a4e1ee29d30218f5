package ptahydb.engine.embedding;

import static ptahydb.kernel.Reason.name;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.engine.table.Tables;
import ptahydb.generated.IndexKind;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;

/**
 * Keeps plans from dropping a generation's storage. To leave it out of a read instead would break
 * the schemas that declare it. It is known by the names of its columns, since a plan may have
 * removed its comments.
 */
public final class HeldGenerations {
  private HeldGenerations() {}

  /** A table that only bears a generation's columns is the user's, and may go with them. */
  public static void refuseLoss(SchemePath path, YdbTable held, Optional<YdbTable> declared) {
    // Only a read lists these, so a reverse plan may drop what its forward one created.
    Set<String> read = Set.copyOf(held.properties().heldColumns());
    for (String vector : held.properties().heldColumns()) {
      var generation = new Location("", path, vector, "", "", "");
      if (!read.containsAll(generation.columns())) {
        continue;
      }
      List<Reason> lost =
          declared
              .map(kept -> lostParts(generation, held, kept))
              .orElseGet(() -> lostTable(generation, held));
      if (!lost.isEmpty()) {
        throw Refusal.precondition(
            "table %s stores the embedding generation in column %s, and the plan would drop %s; declare that, leave the table out with --exclude, or remove the generation with ptah inference retire",
            path, name(vector), Reason.list(lost));
      }
    }
  }

  private static List<Reason> lostTable(Location generation, YdbTable held) {
    return held.key().contains(generation.ordinalColumn())
        ? List.of(Reason.of("the table"))
        : List.of();
  }

  private static List<Reason> lostParts(Location generation, YdbTable held, YdbTable declared) {
    return Stream.concat(
            generation.columns().stream()
                .filter(column -> Tables.column(held, column).isPresent())
                .filter(column -> Tables.column(declared, column).isEmpty())
                .map(column -> Reason.of("column %s", name(column))),
            held.indexes().stream()
                .filter(index -> index.kind() == IndexKind.VECTOR_KMEANS_TREE)
                .filter(index -> index.columns().equals(List.of(generation.column())))
                .filter(index -> held.properties().heldIndexes().contains(index.name()))
                .filter(index -> Tables.index(declared, index.name()).isEmpty())
                .map(index -> Reason.of("index %s", name(index.name()))))
        .toList();
  }
}
