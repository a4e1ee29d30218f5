/** What --include and --exclude leave of the two sides of a comparison. */
@NullMarked
package ptahydb.workbench.scope;

import org.jspecify.annotations.NullMarked;
