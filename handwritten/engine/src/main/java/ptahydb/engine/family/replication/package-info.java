/** Async replications and transfers, which both follow a source. */
@NullMarked
package ptahydb.engine.family.replication;

import org.jspecify.annotations.NullMarked;
