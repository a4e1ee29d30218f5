/** The rules that Ptah's provider SDK holds every request and reply of the contract to. */
@NullMarked
package ptahydb.workbench.rules;

import org.jspecify.annotations.NullMarked;
