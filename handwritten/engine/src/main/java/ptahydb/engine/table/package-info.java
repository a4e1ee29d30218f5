/** Tables: their columns, keys and indexes, from declaration to plan. */
@NullMarked
package ptahydb.engine.table;

import org.jspecify.annotations.NullMarked;
