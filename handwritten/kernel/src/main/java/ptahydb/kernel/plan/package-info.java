/** Changes, the rules a family gives them, and the steps that carry them out. */
@NullMarked
package ptahydb.kernel.plan;

import org.jspecify.annotations.NullMarked;
