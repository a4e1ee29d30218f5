/** The text of row writes and of seeds. */
@NullMarked
package ptahydb.engine.rows;

import org.jspecify.annotations.NullMarked;
