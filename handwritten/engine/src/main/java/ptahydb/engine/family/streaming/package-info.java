/** Streaming queries, which stop while what they read and write changes. */
@NullMarked
package ptahydb.engine.family.streaming;

import org.jspecify.annotations.NullMarked;
