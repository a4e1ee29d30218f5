package ptahydb.database.embedding;

import java.util.List;
import java.util.function.Function;
import ptahydb.database.connection.Parameter;
import ptahydb.database.connection.QueryText;
import ptahydb.database.rows.RowSource;
import ptahydb.database.session.Session;
import ptahydb.engine.embedding.Generation;
import ptahydb.engine.embedding.Location;
import ptahydb.kernel.yql.Yql;
import tech.ydb.proto.ValueProtos.Value;

/** The keys nearest to a vector: through the generation's index if it is ready, and exactly. */
public record Search(List<List<String>> indexed, List<List<String>> exact, boolean indexUsed) {
  /** Several chunks of one key may be nearest, so the rows to read grow by this factor. */
  private static final int GROWTH = 4;

  public static Search of(Session session, Generation generation, List<Float> vector, int depth) {
    Location location = generation.location();
    var wanted = Parameter.of(Location.VECTOR, generation.stored(vector));
    RowSource table = KeyedTable.prepared(session, generation).rows();
    Function<String, List<List<String>>> nearest =
        view -> {
          for (long limit = depth; ; limit *= GROWTH) {
            var query = new QueryText();
            List<Value> rows =
                table.select(
                    session,
                    query,
                    "SELECT %s FROM %s%s WHERE %s IS NOT NULL AND %s = %s ORDER BY %s LIMIT %s"
                        .formatted(
                            Yql.aliased("key", Cells.asText(generation.source().key())),
                            table.yql(),
                            view,
                            Yql.name(location.column()),
                            Yql.name(location.generationColumn()),
                            query.bind(Parameter.text(location.generation())),
                            generation.metric().nearestFirst(location.column(), query.bind(wanted)),
                            limit));
            List<List<String>> keys =
                rows.stream()
                    .map(row -> new Cells(row).key(generation.source().key()))
                    .distinct()
                    .limit(depth)
                    .toList();
            if (keys.size() == depth || rows.size() < limit) {
              return keys;
            }
          }
        };
    boolean indexUsed =
        generation.index().isPresent()
            && Ownership.index(table, location).filter(Ownership::ready).isPresent();
    List<List<String>> exact = nearest.apply("");
    return new Search(
        indexUsed ? nearest.apply(" VIEW " + Yql.name(location.index())) : exact, exact, indexUsed);
  }
}
