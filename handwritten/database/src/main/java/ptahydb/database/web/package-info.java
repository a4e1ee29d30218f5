/** HTTP requests, and the certificates that every TLS connection trusts. */
@NullMarked
package ptahydb.database.web;

import org.jspecify.annotations.NullMarked;
