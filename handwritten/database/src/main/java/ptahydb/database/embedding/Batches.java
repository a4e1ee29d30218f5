package ptahydb.database.embedding;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static ptahydb.kernel.Reason.name;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ptahydb.database.connection.Parameter;
import ptahydb.database.connection.QueryText;
import ptahydb.database.connection.Results;
import ptahydb.database.session.Session;
import ptahydb.engine.embedding.Generation;
import ptahydb.engine.embedding.Location;
import ptahydb.generated.Capability;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.type.Literal;
import ptahydb.kernel.type.Stored;
import ptahydb.kernel.yql.Yql;
import tech.ydb.proto.ValueProtos.Value;

/** The statements of one batch, for the queries of the transaction that also holds its run. */
public final class Batches {
  /** What is stored beside a vector. Each part is empty where it is NULL. */
  public record State(String generation, String inputHash, String version, String kind) {}

  public record Held(List<String> key, State state) {}

  /**
   * What a key's rows must become: one for each vector, or one without a vector if there is none.
   */
  public record Write(List<String> key, State state, List<List<Float>> vectors) {}

  /** The state of a key whose source row is gone. */
  public static final String TOMBSTONE = "tombstone";

  private static final String KEPT = "ptah kept";

  private final Session session;
  private final Generation generation;
  private final Location location;
  private final KeyedTable target;

  public Batches(Session session, Generation generation) {
    this.session = session;
    this.generation = generation;
    location = generation.location();
    target = KeyedTable.prepared(session, generation);
  }

  /** Selects the first row that a generation wrote at each key. */
  public Function<Results, List<Held>> selectHeld(QueryText query, List<List<String>> keys) {
    if (keys.isEmpty()) {
      return _ -> List.of();
    }
    Map<List<Literal>, List<String>> spellings = target.spellings(keys);
    return query
        .select(
            "SELECT %s, %s FROM %s WHERE %s AND %s IS NOT NULL ORDER BY %s"
                .formatted(
                    target.key().order(),
                    Yql.names(location.stateColumns()),
                    target.rows().yql(),
                    target.key().among(query, spellings.keySet()),
                    Yql.name(location.generationColumn()),
                    Yql.names(target.rows().key())))
        .andThen(rows -> {
          Map<List<Literal>, Held> first = new LinkedHashMap<>();
          for (Value row : rows) {
            var cells = new Cells(row);
            first.computeIfAbsent(
                target.read(cells),
                key -> new Held(requireNonNull(spellings.get(key)), cells.state()));
          }
          return List.copyOf(first.values());
        });
  }

  /** Checks the writes, and returns what adds them to a query. No row outlives its source's. */
  public Consumer<QueryText> writing(List<Write> writes) {
    if (writes.isEmpty()) {
      return _ -> {};
    }
    if (!session.capabilities().has(Capability.VECTOR_INDEX_MAINTAINED_ON_WRITE)
        && target.rows().index(location.index()).isPresent()) {
      throw Refusal.unsupported(
          "on this YDB the index %s would go on answering as the table stood at its build; write a new generation, or upgrade to 25.3",
          name(location.index()));
    }
    return generation.ownsTable() ? intoOwnTable(writes) : intoColumns(writes);
  }

  private Consumer<QueryText> intoColumns(List<Write> writes) {
    Parameter rows = Parameter.list(writes.stream().map(write -> row(write, 0)).toList());
    return query ->
        query.add(
            "UPDATE %s ON SELECT * FROM AS_TABLE(%s)"
                .formatted(target.rows().yql(), query.bind(rows)));
  }

  private Consumer<QueryText> intoOwnTable(List<Write> writes) {
    KeyedTable source = KeyedTable.source(session, generation.source());
    List<String> names = Stream.concat(target.key().names().stream(), Stream.of(KEPT)).toList();
    List<Parameter> sets = new ArrayList<>();
    List<Parameter> rows = new ArrayList<>();
    for (Write write : writes) {
      int kept = write.state().kind().equals(TOMBSTONE) ? 0 : Math.max(write.vectors().size(), 1);
      sets.add(
          Parameter.struct(
              names, Stream.concat(key(write), Stream.of(Parameter.int64(kept))).toList()));
      IntStream.range(0, kept).forEach(ordinal -> rows.add(row(write, ordinal)));
    }
    return query -> {
      query.add(
          "DELETE FROM %s ON SELECT %s FROM %s WHERE t.%s >= w.%s"
              .formatted(
                  target.rows().yql(),
                  from("t", target.rows().key()),
                  joined(query, sets, target),
                  Yql.name(location.ordinalColumn()),
                  Yql.name(KEPT)));
      if (!rows.isEmpty()) {
        query.add(
            "UPSERT INTO %s SELECT %s FROM %s"
                .formatted(target.rows().yql(), from("w", columns()), joined(query, rows, source)));
      }
    };
  }

  private static String joined(QueryText query, List<Parameter> writes, KeyedTable table) {
    return "AS_TABLE(%s) AS w INNER JOIN %s AS t ON %s"
        .formatted(
            query.bind(Parameter.list(writes)),
            table.rows().yql(),
            table.key().names().stream()
                .map(Yql::name)
                .map(column -> "w." + column + " = t." + column)
                .collect(joining(" AND ")));
  }

  private static String from(String alias, List<String> columns) {
    return columns.stream()
        .map(Yql::name)
        .map(column -> alias + "." + column + " AS " + column)
        .collect(joining(", "));
  }

  private List<String> columns() {
    return Stream.concat(target.rows().key().stream(), location.columns().stream()).toList();
  }

  private Parameter row(Write write, int ordinal) {
    List<Parameter> cells = new ArrayList<>(key(write).toList());
    if (generation.ownsTable()) {
      cells.add(Parameter.int64(ordinal));
    }
    State state = write.state();
    cells.add(
        Parameter.optional(
            Location.VECTOR,
            write.vectors().isEmpty()
                ? Optional.empty()
                : Optional.of(generation.stored(write.vectors().get(ordinal)))));
    cells.add(text(Optional.of(state.generation())));
    cells.add(text(Optional.of(state.inputHash())));
    cells.add(text(Optional.of(state.version()).filter(version -> !version.isEmpty())));
    cells.add(text(Optional.of(state.kind())));
    return Parameter.struct(columns(), cells);
  }

  private Stream<Parameter> key(Write write) {
    return target.parse(write.key()).stream().map(Parameter::of);
  }

  private static Parameter text(Optional<String> text) {
    return Parameter.optional(Location.TEXT, text.map(Stored.Text::new));
  }
}
