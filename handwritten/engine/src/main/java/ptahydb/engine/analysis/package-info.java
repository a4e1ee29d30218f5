/** What Ptah asks about a YQL text without a database: its tokens, statements and safety. */
@NullMarked
package ptahydb.engine.analysis;

import org.jspecify.annotations.NullMarked;
