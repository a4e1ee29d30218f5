/** What an embedding generation is made of in YDB. */
@NullMarked
package ptahydb.engine.embedding;

import org.jspecify.annotations.NullMarked;
