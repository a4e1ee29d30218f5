/** The short forms in which repeated parts of a message travel. */
@NullMarked
package ptahydb.plugin.transport;

import org.jspecify.annotations.NullMarked;
