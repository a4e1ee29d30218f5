/** Ptah's share of seeding: which files run, and what each outcome means. */
@NullMarked
package ptahydb.workbench.seed;

import org.jspecify.annotations.NullMarked;
