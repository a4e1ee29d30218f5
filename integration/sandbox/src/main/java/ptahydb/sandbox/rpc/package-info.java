/** The gRPC services and the monitoring page. */
@NullMarked
package ptahydb.sandbox.rpc;

import org.jspecify.annotations.NullMarked;
