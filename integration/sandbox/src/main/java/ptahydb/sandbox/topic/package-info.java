/** Topics: their settings, their partitions and the write and read streams. */
@NullMarked
package ptahydb.sandbox.topic;

import org.jspecify.annotations.NullMarked;
