/** The executable's entry point and its composition root. */
@NullMarked
package ptahydb.plugin;

import org.jspecify.annotations.NullMarked;
