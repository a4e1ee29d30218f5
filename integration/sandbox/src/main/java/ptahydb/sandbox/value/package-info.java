/** YQL types and values: their text, their wire form and the conversions between them. */
@NullMarked
package ptahydb.sandbox.value;

import org.jspecify.annotations.NullMarked;
