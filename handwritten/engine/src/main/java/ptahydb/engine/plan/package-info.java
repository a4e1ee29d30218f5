/** Puts operations in an order that YDB accepts. */
@NullMarked
package ptahydb.engine.plan;

import org.jspecify.annotations.NullMarked;
