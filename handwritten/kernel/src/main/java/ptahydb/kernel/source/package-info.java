/** The one tree that every source format and every payload is read into. */
@NullMarked
package ptahydb.kernel.source;

import org.jspecify.annotations.NullMarked;
