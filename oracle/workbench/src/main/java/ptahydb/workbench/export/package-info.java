/** A schema written back as a source, or for a machine to read. */
@NullMarked
package ptahydb.workbench.export;

import org.jspecify.annotations.NullMarked;
