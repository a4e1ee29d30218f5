/** Has the provider plan the differences, orders its steps and renders them. */
@NullMarked
package ptahydb.workbench.plan;

import org.jspecify.annotations.NullMarked;
