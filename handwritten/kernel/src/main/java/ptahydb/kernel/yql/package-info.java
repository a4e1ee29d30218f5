/** YQL as text: the one lexer, statement splitter, token cursor and writer. */
@NullMarked
package ptahydb.kernel.yql;

import org.jspecify.annotations.NullMarked;
