/** Coordination nodes, their sessions and their semaphores. */
@NullMarked
package ptahydb.sandbox.coordination;

import org.jspecify.annotations.NullMarked;
