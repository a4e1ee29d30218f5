/** The offline services: what YDB's objects mean and how they change. */
@NullMarked
package ptahydb.engine;

import org.jspecify.annotations.NullMarked;
