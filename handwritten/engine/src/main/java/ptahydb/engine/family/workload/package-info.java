/** Resource pools, and the classifiers that send queries to them. */
@NullMarked
package ptahydb.engine.family.workload;

import org.jspecify.annotations.NullMarked;
