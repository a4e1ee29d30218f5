/** Runs a directory of versioned and repeatable migrations in Ptah's order of calls. */
@NullMarked
package ptahydb.workbench.migrate;

import org.jspecify.annotations.NullMarked;
