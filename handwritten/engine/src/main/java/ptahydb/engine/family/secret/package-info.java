/** Secrets, whose values exist only as inputs of an execution. */
@NullMarked
package ptahydb.engine.family.secret;

import org.jspecify.annotations.NullMarked;
