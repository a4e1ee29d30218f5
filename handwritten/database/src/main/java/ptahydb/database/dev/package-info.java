/** Disposable databases: realms, containers and their cleanup. */
@NullMarked
package ptahydb.database.dev;

import org.jspecify.annotations.NullMarked;
