package ptahydb.database.execute;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Subject;

/** The procedure for a subject that can be read: as planned before, and as declared after. */
abstract class ObjectStore<T> implements Procedure<T> {
  /**
   * What a read found.
   *
   * @param surroundings what an alteration must leave equal, such as the rest of a column's table
   * @param keptBy why the subject may not be dropped, if it may not
   */
  record Reading<T>(Known<T> known, Object surroundings, Optional<Reason> keptBy) {
    Reading(Known<T> known, Object surroundings) {
      this(known, surroundings, Optional.empty());
    }
  }

  final Scheme scheme;

  ObjectStore(Scheme scheme) {
    this.scheme = scheme;
  }

  /** Reads a subject that is expected to exist or, for a part, whose table is. */
  abstract Reading<T> read(Subject subject);

  /** The subject as it is named before an operation. */
  Subject formerly(Operation<T> operation) {
    return operation.subject();
  }

  /** Whether the subject is still what a plan was made for. */
  boolean unchanged(Operation<T> operation, T planned, T held) {
    return operation.rules().same(held, planned);
  }

  @Override
  public List<Supplier<WriteOutcome>> writes(Operation<T> operation) {
    return operation.statements().stream()
        .map(
            statement -> operation.inputs().isEmpty() ? statement : scheme.inputs().bind(statement))
        .<Supplier<WriteOutcome>>map(statement -> () -> scheme.connection().execute(statement))
        .toList();
  }

  @Override
  public Runnable prepare(Operation<T> operation) {
    Optional<T> planned = operation.change().before();
    if (planned.isEmpty() && operation.isInScheme()) {
      scheme.requireFree(operation.subject().path());
      return () -> confirm(operation, Optional.empty());
    }
    Reading<T> reading = read(formerly(operation));
    if (planned.isEmpty()) {
      if (!(reading.known() instanceof Known.Absent)) {
        Procedure.present(reading.known());
        throw Refusal.precondition("it exists already; plan again");
      }
    } else if (!unchanged(operation, planned.get(), Procedure.present(reading.known()))) {
      throw Procedure.stale();
    }
    if (operation.change() instanceof Change.Drop && reading.keptBy().isPresent()) {
      throw Refusal.precondition("%s", reading.keptBy().get());
    }
    return () -> confirm(operation, Optional.of(reading.surroundings()));
  }

  private void confirm(Operation<T> operation, Optional<Object> surroundings) {
    Optional<T> declared = operation.change().after();
    if (declared.isEmpty() && operation.isInScheme()) {
      scheme.confirmGone(operation.subject().path());
      return;
    }
    Reading<T> reading = read(operation.subject());
    if (declared.isPresent()) {
      // After an alteration, the settings it did not name must read back as they were.
      T expected =
          operation
              .change()
              .before()
              .map(held -> operation.rules().outcome(held, declared.get()))
              .orElse(declared.get());
      if (!operation.rules().satisfies(Procedure.present(reading.known()), expected)) {
        throw Refusal.precondition("it does not read back as declared");
      }
    } else if (!(reading.known() instanceof Known.Absent)) {
      Procedure.present(reading.known());
      throw Refusal.precondition("it is still there");
    }
    if (surroundings.filter(before -> !before.equals(reading.surroundings())).isPresent()) {
      throw Refusal.precondition("something else changed beside it");
    }
  }
}
