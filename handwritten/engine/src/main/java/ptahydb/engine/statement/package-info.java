/** Reads what a statement acts on and does, as far as it can: it refuses nothing. */
@NullMarked
package ptahydb.engine.statement;

import org.jspecify.annotations.NullMarked;
