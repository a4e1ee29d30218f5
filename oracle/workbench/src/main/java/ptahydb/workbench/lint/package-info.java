/** Runs the provider's lint rules, and Ptah's rules over its statement facts. */
@NullMarked
package ptahydb.workbench.lint;

import org.jspecify.annotations.NullMarked;
