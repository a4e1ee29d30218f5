/** Reads of a table's rows in pages, and seeds. */
@NullMarked
package ptahydb.database.rows;

import org.jspecify.annotations.NullMarked;
