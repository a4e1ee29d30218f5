/** The lexer and parser for the part of YQL the sandbox understands. */
@NullMarked
package ptahydb.sandbox.yql;

import org.jspecify.annotations.NullMarked;
