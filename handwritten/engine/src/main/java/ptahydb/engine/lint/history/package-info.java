/** Replays a migration directory, to know what each statement finds in the database. */
@NullMarked
package ptahydb.engine.lint.history;

import org.jspecify.annotations.NullMarked;
