/** Benchmarks of the packaged executable, through the process boundary. */
@NullMarked
package ptahydb.bench;

import org.jspecify.annotations.NullMarked;
