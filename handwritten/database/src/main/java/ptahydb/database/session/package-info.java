/** The host's sessions: a connection, what its server can do, and the locks it holds. */
@NullMarked
package ptahydb.database.session;

import org.jspecify.annotations.NullMarked;
