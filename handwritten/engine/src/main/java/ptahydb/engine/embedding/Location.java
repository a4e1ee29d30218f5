package ptahydb.engine.embedding;

import java.util.List;
import java.util.stream.Stream;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.ColumnType.Kind;

/**
 * Where a generation's vectors are. Ptah derives the names; the suffixes are those of every writer
 * of this layout.
 *
 * @param mark the comment of a table that the generation owns
 * @param comment the comment of the vector column, which Ptah leaves out when it retires one
 */
public record Location(
    String generation, SchemePath table, String column, String index, String mark, String comment) {
  public static final ColumnType VECTOR = ColumnType.of(Kind.STRING);
  public static final ColumnType TEXT = ColumnType.of(Kind.UTF8);
  public static final ColumnType ORDINAL = ColumnType.of(Kind.INT64);

  /** NULL in a row that no generation wrote. */
  public String generationColumn() {
    return column + "_generation";
  }

  /** The last of the key in a table of the generation's own. */
  public String ordinalColumn() {
    return column + "_chunk_ordinal";
  }

  /** The generation, the input's hash, the source's version and the state. */
  public List<String> stateColumns() {
    return List.of(
        generationColumn(), column + "_input_hash", column + "_source_version", column + "_state");
  }

  /** The vector, then its state; all may be NULL. */
  public List<String> columns() {
    return Stream.concat(Stream.of(column), stateColumns().stream()).toList();
  }

  public ColumnType typeOf(String name) {
    return name.equals(column) ? VECTOR : TEXT;
  }
}
