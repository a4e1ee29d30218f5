package ptahydb.tests.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import ptahydb.recorder.Printed;

/** What a command printed, with the checks that tests make of it. */
public record Outcome(int status, String out, String err) {
  public static Outcome of(ProcessBuilder command) {
    return of(Printed.by(command));
  }

  static Outcome of(Printed printed) {
    return new Outcome(printed.status(), printed.out(), printed.err());
  }

  public Printed printed() {
    return new Printed(status, out, err);
  }

  /** The statements a successful command printed, without comments and headings. */
  public List<String> statements() {
    assertThat(status).as("exit status of a command that printed:%n%s%s", out, err).isZero();
    return printed().statements();
  }

  /** The findings a lint printed, as {@code file:line: code}. With none, it must have passed. */
  public List<String> findings() {
    List<String> findings = printed().findings();
    if (findings.isEmpty()) {
      assertThat(status).as("exit status of a lint that printed:%n%s%s", out, err).isZero();
    }
    return findings;
  }
}
