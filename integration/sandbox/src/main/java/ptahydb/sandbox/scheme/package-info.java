/** The tree of directories and objects in the database. */
@NullMarked
package ptahydb.sandbox.scheme;

import org.jspecify.annotations.NullMarked;
