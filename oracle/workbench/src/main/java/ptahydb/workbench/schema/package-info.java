/** The declared and the held side of a schema, as the host keeps them. */
@NullMarked
package ptahydb.workbench.schema;

import org.jspecify.annotations.NullMarked;
