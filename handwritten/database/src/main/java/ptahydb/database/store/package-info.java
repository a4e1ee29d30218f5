/** The tables in which versioned migrations keep history, log, tags and repeatables. */
@NullMarked
package ptahydb.database.store;

import org.jspecify.annotations.NullMarked;
