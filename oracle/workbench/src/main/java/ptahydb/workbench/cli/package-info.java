/** The commands, with Ptah's names and flags. */
@NullMarked
package ptahydb.workbench.cli;

import org.jspecify.annotations.NullMarked;
