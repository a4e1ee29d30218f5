/** The tables and the model records that the build writes from spec/. */
@NullMarked
package ptahydb.generated;

import org.jspecify.annotations.NullMarked;
