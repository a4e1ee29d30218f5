/** Values written back as the fragments that each source format reads. */
@NullMarked
package ptahydb.plugin.export;

import org.jspecify.annotations.NullMarked;
