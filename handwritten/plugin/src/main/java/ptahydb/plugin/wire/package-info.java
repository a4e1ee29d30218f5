/** Conversions between the host's messages and the provider's own values. */
@NullMarked
package ptahydb.plugin.wire;

import org.jspecify.annotations.NullMarked;
