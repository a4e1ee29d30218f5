/** Starts the provider as Ptah does, and the sandbox when no database is named. */
@NullMarked
package ptahydb.workbench.launch;

import org.jspecify.annotations.NullMarked;
