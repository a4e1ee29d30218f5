/** External data sources and the external tables over them. */
@NullMarked
package ptahydb.engine.family.external;

import org.jspecify.annotations.NullMarked;
