/** The HCL blocks of every model, which follow from its settings. */
@NullMarked
package ptahydb.plugin.hcl;

import org.jspecify.annotations.NullMarked;
