package ptahydb.recorder;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import ptahydb.recorder.Case.Step;

/** How two answers to one command differ, as lines marked - (expected) and + (given). */
final class Difference {
  private Difference() {}

  static Optional<String> between(Step expected, Step given) {
    List<String> before = lines(expected);
    List<String> after = lines(given);
    if (before.equals(after)) {
      return Optional.empty();
    }
    int shorter = Math.min(before.size(), after.size());
    int head = 0;
    while (head < shorter && before.get(head).equals(after.get(head))) {
      head++;
    }
    int tail = 0;
    while (head + tail < shorter
        && before.reversed().get(tail).equals(after.reversed().get(tail))) {
      tail++;
    }
    var text = new ArrayList<>(List.of(expected.run()));
    before.subList(Math.max(0, head - 1), head).forEach(line -> text.add("    " + line));
    before.subList(head, before.size() - tail).forEach(line -> text.add("  - " + line));
    after.subList(head, after.size() - tail).forEach(line -> text.add("  + " + line));
    Objects.requireNonNullElse(given.said(), "").lines().forEach(line -> text.add("  > " + line));
    return Optional.of(String.join("\n", text));
  }

  private static List<String> lines(Step step) {
    if (step.refused() != null) {
      return List.of("a non-zero exit status, naming " + step.refused());
    }
    return Objects.requireNonNullElseGet(
        step.findings(),
        () -> Objects.requireNonNullElse(step.statements(), "").strip().lines().toList());
  }
}
