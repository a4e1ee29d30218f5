/** The changefeeds of row tables. */
@NullMarked
package ptahydb.engine.family.changefeed;

import org.jspecify.annotations.NullMarked;
