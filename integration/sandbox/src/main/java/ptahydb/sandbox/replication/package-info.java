/** Async replications and transfers, which keep their settings and move no data. */
@NullMarked
package ptahydb.sandbox.replication;

import org.jspecify.annotations.NullMarked;
