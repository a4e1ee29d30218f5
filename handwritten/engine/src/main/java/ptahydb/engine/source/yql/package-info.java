/** Reads schema files written in YQL into tables and declarations. */
@NullMarked
package ptahydb.engine.source.yql;

import org.jspecify.annotations.NullMarked;
