package ptahydb.database.embedding;

import static java.util.stream.Collectors.joining;
import static ptahydb.kernel.Reason.name;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.Optional;
import ptahydb.database.connection.Parameter;
import ptahydb.database.connection.QueryText;
import ptahydb.database.connection.Values;
import ptahydb.database.rows.RowSource;
import ptahydb.database.session.Session;
import ptahydb.engine.common.Comment;
import ptahydb.engine.embedding.Location;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.yql.Yql;
import ptahydb.wire.ydb.table.TableIndexDescription;

/** The proofs that storage is a generation's, before it is written or dropped. */
final class Ownership {
  private Ownership() {}

  static String markKey(Location location) {
    return Comment.key(Subject.table(location.table()));
  }

  static String commentKey(Location location) {
    return Comment.key(new Subject(Subject.COLUMN, location.table(), location.column()));
  }

  static String attribute(RowSource table, String key) {
    return table.described().getAttributesOrDefault(key, "");
  }

  static void requireMark(RowSource table, Location location) {
    if (location.mark().isEmpty() || !attribute(table, markKey(location)).equals(location.mark())) {
      throw Refusal.foreign(
          "the comment of table %s does not mark it as generation %s's",
          table.path(), name(location.generation()));
    }
  }

  /**
   * Returns those of the generation's columns that the table has. None may hold a value of another
   * generation's, or one that no generation wrote.
   */
  @CanIgnoreReturnValue
  static List<String> requireColumns(Session session, RowSource table, Location location) {
    List<String> present =
        location.columns().stream().filter(column -> table.column(column).isPresent()).toList();
    for (String column : present) {
      if (!Values.matches(table.required(column), column, location.typeOf(column), true)
          || table.key().contains(column)) {
        throw Refusal.foreign(
            "table %s has a column %s that is not a generation's, which would be a nullable %s outside the key",
            table.path(), name(column), location.typeOf(column));
      }
    }
    var query = new QueryText();
    String foreign =
        present.stream()
            .map(column -> Yql.name(column) + " IS NOT NULL")
            .collect(joining(" OR ", "(", ")"));
    if (present.contains(location.generationColumn())) {
      foreign +=
          " AND COALESCE(%s != %s, true)"
              .formatted(
                  Yql.name(location.generationColumn()),
                  query.bind(Parameter.text(location.generation())));
    }
    if (!present.isEmpty() && table.holdsAny(session, query, foreign)) {
      throw Refusal.foreign(
          "column %s of table %s holds values that generation %s did not write",
          name(location.column()), table.path(), name(location.generation()));
    }
    return present;
  }

  /** The generation's index, if the table has it. */
  static Optional<TableIndexDescription> index(RowSource table, Location location) {
    Optional<TableIndexDescription> index = table.index(location.index());
    if (index.isPresent()
        && !(index.get().hasGlobalVectorKmeansTreeIndex()
            && index.get().getIndexColumnsList().equals(List.of(location.column())))) {
      throw Refusal.foreign(
          "index %s of table %s is not a vector index on column %s",
          name(location.index()), table.path(), name(location.column()));
    }
    return index;
  }

  static boolean ready(TableIndexDescription index) {
    return index.getStatus() == TableIndexDescription.Status.STATUS_READY;
  }
}
