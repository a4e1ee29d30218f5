/** A strict stand-in for Ptah: its entry point and what all of its parts share. */
@NullMarked
package ptahydb.workbench;

import org.jspecify.annotations.NullMarked;
