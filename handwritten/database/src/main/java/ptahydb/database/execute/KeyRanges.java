package ptahydb.database.execute;

import java.util.ArrayList;
import java.util.List;
import ptahydb.database.connection.Parameter;
import ptahydb.database.connection.Query;
import ptahydb.database.connection.QueryText;
import ptahydb.database.rows.Keyset;
import ptahydb.generated.TableColumn;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.Stored;
import tech.ydb.proto.ValueProtos.Value;

/** The conditions of one query on a table's primary key, with their parameters. */
final class KeyRanges {
  private final Keyset key;
  private final QueryText text = new QueryText();
  private final List<String> conditions = new ArrayList<>();

  KeyRanges(List<TableColumn> key) {
    this.key =
        new Keyset(
            key.stream()
                .map(it -> new Keyset.Column(it.name(), it.type(), !it.notNull()))
                .toList());
  }

  void after(List<Value> bound) {
    conditions.add(key.after(text, bound));
  }

  void upTo(List<Value> bound) {
    conditions.add(key.upTo(text, bound));
  }

  String parameter(ColumnType type, Stored value) {
    return text.bind(Parameter.of(type, value));
  }

  /** The query that has the conditions between its two parts. */
  Query query(String head, String tail) {
    text.add(
        head + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions)) + tail);
    return text.query();
  }
}
