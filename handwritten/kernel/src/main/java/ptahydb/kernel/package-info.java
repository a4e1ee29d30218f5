/** What every layer shares: reasons, refusals and scheme paths. */
@NullMarked
package ptahydb.kernel;

import org.jspecify.annotations.NullMarked;
