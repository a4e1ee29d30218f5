package ptahydb.kernel.plan;

import com.google.errorprone.annotations.CompileTimeConstant;
import java.util.Optional;
import ptahydb.kernel.Reason;

/** What a change puts at risk, for the host's approval policy. */
public record Hazard(Impact impact, Reason reason) {
  public enum Impact {
    ADDITIVE,
    BEHAVIORAL,
    DESTRUCTIVE
  }

  /** What is destroyed, if anything is. */
  public Optional<Reason> loss() {
    return Optional.of(reason).filter(_ -> impact == Impact.DESTRUCTIVE);
  }

  public static Hazard additive(@CompileTimeConstant String reason) {
    return new Hazard(Impact.ADDITIVE, Reason.of(reason));
  }

  public static Hazard behavioral(@CompileTimeConstant String reason) {
    return new Hazard(Impact.BEHAVIORAL, Reason.of(reason));
  }

  public static Hazard destructive(@CompileTimeConstant String reason) {
    return new Hazard(Impact.DESTRUCTIVE, Reason.of(reason));
  }
}
