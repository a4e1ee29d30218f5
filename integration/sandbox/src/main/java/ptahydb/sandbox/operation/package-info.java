/** Scheme changes as operations: their quota, their builds, and the record of what applied. */
@NullMarked
package ptahydb.sandbox.operation;

import org.jspecify.annotations.NullMarked;
