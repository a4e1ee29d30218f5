/** Runs operations: check, write once, read back, say what is known. */
@NullMarked
package ptahydb.database.execute;

import org.jspecify.annotations.NullMarked;
