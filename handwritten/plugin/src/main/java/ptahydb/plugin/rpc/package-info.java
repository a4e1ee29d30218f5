/** The RPC edge: the only code that sees the host's messages. */
@NullMarked
package ptahydb.plugin.rpc;

import org.jspecify.annotations.NullMarked;
