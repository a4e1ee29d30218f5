/** Views and comments, which the host compares and orders itself. */
@NullMarked
package ptahydb.engine.common;

import org.jspecify.annotations.NullMarked;
