/** The types a YDB column can have, and their values. */
@NullMarked
package ptahydb.kernel.type;

import org.jspecify.annotations.NullMarked;
