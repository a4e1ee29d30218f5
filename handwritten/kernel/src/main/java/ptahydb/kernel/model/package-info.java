/** Models and their settings, with one walker for each thing done to all of them. */
@NullMarked
package ptahydb.kernel.model;

import org.jspecify.annotations.NullMarked;
