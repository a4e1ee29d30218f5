/** The ways in which a test can make one request fail. */
@NullMarked
package ptahydb.sandbox.fault;

import org.jspecify.annotations.NullMarked;
