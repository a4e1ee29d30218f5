/** Turns a database, or a file that stands for one, into a side of a comparison. */
@NullMarked
package ptahydb.workbench.database;

import org.jspecify.annotations.NullMarked;
