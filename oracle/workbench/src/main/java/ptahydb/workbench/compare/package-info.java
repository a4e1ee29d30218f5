/** Finds what differs between a declared and a held schema. */
@NullMarked
package ptahydb.workbench.compare;

import org.jspecify.annotations.NullMarked;
