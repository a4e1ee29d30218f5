/** Compiles the YAML files of spec/ into Java and into the committed products. */
@NullMarked
package ptahydb.codegen;

import org.jspecify.annotations.NullMarked;
