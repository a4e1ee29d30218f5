/** What every part of the sandbox needs: the release it plays, failures, streams and timers. */
@NullMarked
package ptahydb.sandbox.core;

import org.jspecify.annotations.NullMarked;
