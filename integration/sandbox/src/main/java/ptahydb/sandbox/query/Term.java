package ptahydb.sandbox.query;

import static ptahydb.sandbox.value.Null.NULL;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.table.Row;
import ptahydb.sandbox.value.YqlType;

/** A typed expression. */
sealed interface Term {
  YqlType type();

  /** Returns the expression in H2's SQL. */
  default String sql() {
    throw Failure.unsupported("a value of type " + type() + " in this place");
  }

  /** A known value. A literal converts to more types than other values of its type do. */
  record Constant(YqlType type, Object value, boolean literal) implements Term {
    @Override
    public String sql() {
      return H2Values.literal(type, value);
    }
  }

  /** An expression H2 evaluates. */
  record Computed(YqlType type, String sql) implements Term {}

  /** Several terms in parentheses. */
  record Tuple(List<Term> items) implements Term {
    @Override
    public YqlType type() {
      return new YqlType.Tuple(items.stream().map(Term::type).toList());
    }
  }

  /** The rows of a SELECT. YQL has no correlated subquery, so they are always known. */
  record Selection(SequencedMap<String, YqlType> columns, List<Row> rows) implements Term {
    @Override
    public YqlType type() {
      return new YqlType.ListOf(new YqlType.Struct(columns));
    }

    /** A column that a part lacks is NULL there. YQL would also widen two types to one. */
    static Selection union(List<Selection> parts) {
      var columns = new LinkedHashMap<String, YqlType>();
      for (Selection part : parts) {
        part.columns.forEach((name, type) -> {
          YqlType earlier = columns.getOrDefault(name, type);
          if (!earlier.required().equals(type.required())) {
            throw Failure.unsupported("a UNION ALL of " + earlier + " and " + type);
          }
          boolean missing = parts.stream().anyMatch(other -> !other.columns.containsKey(name));
          columns.put(name, type.optionalIf(missing || earlier.nullable()));
        });
      }
      return new Selection(columns, parts.stream().flatMap(part -> part.rows.stream()).toList());
    }

    List<Term> onlyColumn() {
      Failure.refuseIf(columns.size() != 1, GENERIC_ERROR, "The subquery must select one column");
      Map.Entry<String, YqlType> column = columns.firstEntry();
      return rows.stream()
          .<Term>map(row -> new Constant(column.getValue(), row.get(column.getKey()), false))
          .toList();
    }

    /** Used as a value, a subquery gives its first row, or NULL. */
    Term scalar() {
      Object first =
          onlyColumn().isEmpty() ? NULL : rows.getFirst().get(columns.firstEntry().getKey());
      return new Constant(columns.firstEntry().getValue().optional(), first, false);
    }
  }
}
