package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;

import java.util.stream.Stream;
import ptahydb.engine.lint.history.Step;

record NameTooLong(int limit) implements Rule {
  private static final int SHOWN_CHARACTERS = 32;

  @Override
  public void before(Step step, Report report) {
    Stream.concat(NewNames.path(step).stream(), NewNames.parts(step))
        .filter(name -> length(name) > limit)
        .findFirst()
        .ifPresent(name ->
            report.say(
                "the name that starts with %s has %s characters, and YDB will refuse more than %s;"
                    + " shorten it",
                name(name.substring(0, name.offsetByCodePoints(0, SHOWN_CHARACTERS))),
                number(length(name)),
                number(limit)));
  }

  private static int length(String name) {
    return name.codePointCount(0, name.length());
  }
}
