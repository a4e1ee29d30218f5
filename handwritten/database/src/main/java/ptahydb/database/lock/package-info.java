/** Leases on a coordination node, and the guard that stops writes when one is lost. */
@NullMarked
package ptahydb.database.lock;

import org.jspecify.annotations.NullMarked;
