/** Walks the scheme of a live database. */
@NullMarked
package ptahydb.database.inspect;

import org.jspecify.annotations.NullMarked;
