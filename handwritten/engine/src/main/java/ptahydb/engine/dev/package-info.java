/** Judges what a text may change in a dev database. */
@NullMarked
package ptahydb.engine.dev;

import org.jspecify.annotations.NullMarked;
