/** A strict stand-in for a YDB server, against which the provider is tested. */
@NullMarked
package ptahydb.sandbox;

import org.jspecify.annotations.NullMarked;
