package ptahydb.database.connection;

import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.Stored;

/** The value of a query's parameter that is not NULL. */
public record Parameter(ColumnType type, Stored value) {}
