/** Dev databases as Ptah uses them: claimed empty, guarded, and left empty. */
@NullMarked
package ptahydb.workbench.dev;

import org.jspecify.annotations.NullMarked;
