/** How the host reaches the process: the go-plugin handshake, mutual TLS and lifetime. */
@NullMarked
package ptahydb.plugin.bootstrap;

import org.jspecify.annotations.NullMarked;
