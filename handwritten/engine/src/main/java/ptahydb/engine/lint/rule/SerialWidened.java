package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.term;

import ptahydb.engine.lint.history.Step;
import ptahydb.generated.Capability;
import ptahydb.kernel.type.ColumnType;

record SerialWidened(Target target) implements Rule {
  @Override
  public void before(Step step, Report report) {
    if (target.capabilities().has(Capability.SERIAL_SEQUENCE_KEEPS_RANGE)) {
      return;
    }
    step.history()
        .serialAlteredBy(step.head())
        .filter(serial -> serial.sequence().kind() != ColumnType.Kind.INT64)
        .ifPresent(serial ->
            report
                .about(serial.table(), serial.column())
                .say(
                    "this will let the sequence of %s column %s count past the type's range, where"
                        + " values turn negative with no error; declare the column as BigSerial",
                    term(serial.sequence().kind().spelling()), name(serial.column())));
  }
}
