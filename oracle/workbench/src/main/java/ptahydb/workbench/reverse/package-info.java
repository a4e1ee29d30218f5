/** Turns a comparison around, as Ptah does for the down file of a migration. */
@NullMarked
package reverse;

import org.jspecify.annotations.NullMarked;
