/** The connection to a running provider: negotiation, calls, sessions and locks. */
@NullMarked
package ptahydb.workbench.host;

import org.jspecify.annotations.NullMarked;
