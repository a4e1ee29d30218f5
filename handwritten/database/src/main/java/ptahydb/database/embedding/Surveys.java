package ptahydb.database.embedding;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import ptahydb.database.connection.Parameter;
import ptahydb.database.connection.QueryText;
import ptahydb.database.describe.TableDescriptions;
import ptahydb.database.rows.RowSource;
import ptahydb.database.session.Session;
import ptahydb.engine.embedding.Generation;
import ptahydb.engine.embedding.Location;
import ptahydb.engine.embedding.Source;
import ptahydb.generated.IndexKind;
import ptahydb.generated.IndexOptions;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.yql.Yql;
import ptahydb.wire.ydb.table.TableIndexDescription;

/** What a database holds for a generation, for Ptah's plans and verifications. */
public final class Surveys {
  /**
   * Before a generation is prepared.
   *
   * @param rows those of the source that the filter selects, if they could be counted
   * @param obstacles why the generation cannot run
   */
  public record Prospect(
      boolean sourceExists,
      boolean tableExists,
      boolean columnExists,
      Optional<Long> rows,
      List<Reason> obstacles) {}

  /** The options are those of a vector index. */
  public record Index(boolean ready, Optional<IndexOptions> options) {}

  /** The rows are those that the generation wrote. */
  public record Structure(Optional<ColumnType> column, Optional<Index> index, long rows) {}

  private Surveys() {}

  public static Prospect prospect(Session session, Generation generation) {
    Source source = generation.source();
    Location location = generation.location();
    Optional<RowSource> read = RowSource.find(session, source.table());
    Optional<RowSource> written =
        location.table().equals(source.table()) ? read : RowSource.find(session, location.table());
    List<Reason> obstacles = new ArrayList<>();
    var _ = attempt(generation::validate, obstacles);
    var _ = read.flatMap(table -> attempt(() -> KeyedTable.source(table, source), obstacles));
    return new Prospect(
        read.isPresent(),
        written.isPresent(),
        written.flatMap(table -> table.column(location.column())).isPresent(),
        read.flatMap(table ->
            attempt(() -> table.count(session, new QueryText(), source.condition()), obstacles)),
        obstacles);
  }

  private static <T> Optional<T> attempt(Supplier<T> work, List<Reason> obstacles) {
    try {
      return Optional.of(work.get());
    } catch (Refusal refusal) {
      if (refusal.kind() == Refusal.Kind.UNAVAILABLE) {
        throw refusal;
      }
      obstacles.add(refusal.reason());
      return Optional.empty();
    }
  }

  /** Nothing if the table does not exist. */
  public static Optional<Structure> structure(Session session, Location location, boolean count) {
    return RowSource.find(session, location.table())
        .map(table ->
            new Structure(
                table.column(location.column()).map(column -> table.type(column.getName())),
                table.index(location.index()).map(Surveys::index),
                count && table.column(location.generationColumn()).isPresent()
                    ? written(session, table, location)
                    : 0));
  }

  private static Index index(TableIndexDescription index) {
    return new Index(
        Ownership.ready(index),
        Optional.of(index)
            .filter(TableIndexDescription::hasGlobalVectorKmeansTreeIndex)
            .map(vector -> TableDescriptions.options(vector, IndexKind.VECTOR_KMEANS_TREE)));
  }

  private static long written(Session session, RowSource table, Location location) {
    var query = new QueryText();
    String generation = query.bind(Parameter.text(location.generation()));
    return table.count(session, query, Yql.name(location.generationColumn()) + " = " + generation);
  }
}
