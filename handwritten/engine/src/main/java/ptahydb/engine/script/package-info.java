/** Reads the YQL that users run: its units, what each does, and whether a query only reads. */
@NullMarked
package ptahydb.engine.script;

import org.jspecify.annotations.NullMarked;
