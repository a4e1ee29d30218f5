/** The checks behind the rules of spec/lint-rules.yaml, one class a rule. */
@NullMarked
package ptahydb.engine.lint.rule;

import org.jspecify.annotations.NullMarked;
