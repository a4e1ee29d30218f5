/** Coordination nodes. */
@NullMarked
package ptahydb.engine.family.coordination;

import org.jspecify.annotations.NullMarked;
