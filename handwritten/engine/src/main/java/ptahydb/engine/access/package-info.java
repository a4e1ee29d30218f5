/** Users, groups and permissions: what YDB takes of them, and their statements. */
@NullMarked
package ptahydb.engine.access;

import org.jspecify.annotations.NullMarked;
