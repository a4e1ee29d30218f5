/** The storage, rows and searches of an embedding generation. Ptah keeps its lifecycle. */
@NullMarked
package ptahydb.database.embedding;

import org.jspecify.annotations.NullMarked;
