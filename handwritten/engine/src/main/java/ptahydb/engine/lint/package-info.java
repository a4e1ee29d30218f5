/** Lint of migration files: the findings of our rules, and the facts for Ptah's. */
@NullMarked
package ptahydb.engine.lint;

import org.jspecify.annotations.NullMarked;
