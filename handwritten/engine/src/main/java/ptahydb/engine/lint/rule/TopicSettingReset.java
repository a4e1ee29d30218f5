package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;

import java.util.Optional;
import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Head;
import ptahydb.engine.statement.ObjectKind;
import ptahydb.engine.statement.Options;
import ptahydb.kernel.yql.Cursor;

record TopicSettingReset() implements Rule {
  @Override
  public void before(Step step, Report report) {
    if (step.head().is(Head.Verb.ALTER, ObjectKind.TOPIC)) {
      step.head().rest().parts().stream()
          .flatMap(clause -> resetInVain(clause).stream())
          .findFirst()
          .ifPresent(key ->
              report.say(
                  "YDB will keep %s as it is, or on an older line refuse the RESET; write SET with"
                      + " the value you want",
                  name(key)));
    }
  }

  private static Optional<String> resetInVain(Cursor clause) {
    boolean ofConsumer = clause.sees("ALTER", "CONSUMER");
    return clause.skipPast("RESET", "(")
        ? Options.take(clause.until())
            .firstKey(key -> !(ofConsumer && key.equals("AVAILABILITY_PERIOD")))
        : Optional.empty();
  }
}
