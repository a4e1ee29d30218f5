/** Reads YDB's descriptions into model values. */
@NullMarked
package ptahydb.database.describe;

import org.jspecify.annotations.NullMarked;
