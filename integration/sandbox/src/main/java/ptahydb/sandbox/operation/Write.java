package ptahydb.sandbox.operation;

import java.util.List;
import ptahydb.sandbox.table.Row;

/**
 * One atomic change that the database took.
 *
 * @param statements the queries of a transaction, the query of a scheme statement, or a native
 *     call's method and path
 * @param rows the rows that a transaction left
 */
public record Write(List<String> statements, List<Row> rows) {}
