/** Reaches a YDB database: addresses, sign-in, reads that retry and writes that are sent once. */
@NullMarked
package ptahydb.database.connection;

import org.jspecify.annotations.NullMarked;
