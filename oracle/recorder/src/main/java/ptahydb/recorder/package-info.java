/** The corpus's cases, their runner and the recorder of a host's answers. */
@NullMarked
package ptahydb.recorder;

import org.jspecify.annotations.NullMarked;
