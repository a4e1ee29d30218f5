/** Row tables: their definitions, their versioned rows and optimistic transactions. */
@NullMarked
package ptahydb.sandbox.table;

import org.jspecify.annotations.NullMarked;
