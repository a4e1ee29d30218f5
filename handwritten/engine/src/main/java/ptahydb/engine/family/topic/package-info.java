/** Standalone topics and their consumers. */
@NullMarked
package ptahydb.engine.family.topic;

import org.jspecify.annotations.NullMarked;
