/** Turns what a source declares into model values, whatever its format. */
@NullMarked
package ptahydb.engine.source;

import org.jspecify.annotations.NullMarked;
