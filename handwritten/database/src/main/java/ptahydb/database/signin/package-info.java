/** The services outside YDB that issue its tokens, and the variables that choose one. */
@NullMarked
package ptahydb.database.signin;

import org.jspecify.annotations.NullMarked;
