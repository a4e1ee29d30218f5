/** Loads YAML and YQL schema files. */
@NullMarked
package ptahydb.workbench.source;

import org.jspecify.annotations.NullMarked;
