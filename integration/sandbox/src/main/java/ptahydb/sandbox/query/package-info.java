/** Runs YQL: types each statement by the rules of YDB and evaluates rows on H2. */
@NullMarked
package ptahydb.sandbox.query;

import org.jspecify.annotations.NullMarked;
