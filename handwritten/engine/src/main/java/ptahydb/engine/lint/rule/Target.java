package ptahydb.engine.lint.rule;

import ptahydb.engine.lint.history.MigrationFile.Half;
import ptahydb.kernel.Capabilities;

/**
 * What a file is checked for.
 *
 * @param atlas whether the run is on Ptah's Atlas-compatible surface
 */
public record Target(Capabilities capabilities, boolean atlas, Half half) {}
