/** The doctor command: what Ptah would meet at an address, read without changing it. */
@NullMarked
package ptahydb.plugin.doctor;

import org.jspecify.annotations.NullMarked;
