package ptahydb.database.execute;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import ptahydb.database.connection.ReadLimit;
import ptahydb.database.connection.ResendCheck;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.database.inspect.Directories;
import ptahydb.database.inspect.Finding;
import ptahydb.database.inspect.Inspector;
import ptahydb.database.session.Session;
import ptahydb.engine.plan.Dependents;
import ptahydb.engine.script.Inputs;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model.Placement;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Subject;

/**
 * Runs one operation: checks that its subject is as the plan found it, sends each write once under
 * the session's locks, and reads the result back. YDB has no conditional schema write, so another
 * writer can still come between the check and the write; the read after it then shows that.
 */
final class OperationRunner {
  private final Session session;
  private final Stores stores;
  private final Scheme scheme;

  /** The paths that the operations checked so far will fill or free. */
  private final Set<SchemePath> changingHands = new HashSet<>();

  private final Set<Subject> touched = new HashSet<>();
  final ComingPaths coming = new ComingPaths();

  OperationRunner(Session session, Inputs inputs) {
    this.session = session;
    scheme = new Scheme(session, new Directories(session), inputs, new HashSet<>());
    stores = new Stores(scheme);
  }

  CommonUnits commonUnits() {
    return new CommonUnits(scheme, this);
  }

  /** Waits for the replicas of this batch's new replications that a view's statement names. */
  void awaitReplicas(String yql) {
    stores.replications.awaitNamedIn(yql);
  }

  /** Takes note that a text unit of the batch frees a path for the operations after it. */
  void expectFree(SchemePath path) {
    changingHands.add(path);
  }

  /** What the database holds for a subject that must exist. */
  <T> T held(FamilyRules<T> rules, Subject subject) {
    var store = (ObjectStore<T>) stores.of(rules);
    return Refusal.concerning(subject, () -> Procedure.present(store.read(subject).known()));
  }

  /** Refuses if any table of a batch is not as its plan found it. They are read side by side. */
  void checkBases(List<Operation<?>> operations) {
    ReadLimit reads = session.connection().readLimit();
    var _ =
        reads.all(
            operations.stream()
                .flatMap(operation -> operation.basis().stream())
                .distinct()
                .toList(),
            basis -> reads.within(() -> checked(basis)));
  }

  /** Refuses a batch that would take from a live object what it needs, in any directory. */
  void checkDependents(List<Operation<?>> operations) {
    if (operations.stream().noneMatch(Dependents::endangers)) {
      return;
    }
    List<Finding> found;
    try {
      found = Inspector.dependentsOutside(session, List.of());
    } catch (Refusal refusal) {
      refusal.rethrowIfUnavailable();
      // A user may have rights on some directories alone. The plan has judged what its read saw.
      return;
    }
    var dependents = new Dependents(operations);
    for (Finding finding : found) {
      if (finding instanceof Finding.Standalone(ModelValue<?> held)) {
        dependents.protect(held, session.root());
      }
    }
  }

  private Operation.Basis checked(Operation.Basis basis) {
    return Refusal.concerning(
        Subject.table(basis.table()),
        () -> {
          YdbTable held = Procedure.present(scheme.table(basis.table())).table();
          if (!held.properties().fingerprint().equals(Optional.of(basis.fingerprint()))) {
            throw Procedure.stale();
          }
          return basis;
        });
  }

  /**
   * Refuses, before a batch writes anything, an operation that is stale already. Takes a batch's
   * operations in order. The parts of a table are vouched for by its fingerprint.
   */
  <T> void preflight(Operation<T> operation) {
    coming.add(operation);
    SchemePath path = operation.subject().path();
    if (operation.isInScheme()
        && changingHands.add(path)
        && operation.change().before().isEmpty()) {
      Refusal.checking(operation.summary(), () -> scheme.requireUnlisted(path));
    }
    // A later operation on an object starts from what the first one leaves.
    if (operation.rules().model().placement() == Placement.PATH
        && touched.add(operation.subject())
        && (operation.change().before().isPresent() || !operation.isInScheme())) {
      Refusal.concerning(
          operation.summary(), () -> stores.of(operation.rules()).prepare(operation));
    }
    Refusal.checking(operation.summary(), () -> stores.of(operation.rules()).preflight(operation));
  }

  /**
   * @throws Refusal if nothing was sent
   */
  <T> WriteOutcome run(Operation<T> operation) {
    Procedure<T> procedure = stores.of(operation.rules());
    UnaryOperator<Reason> explained =
        why ->
            procedure.aftermath(operation).map(lead -> Reason.of("%s: %s", lead, why)).orElse(why);
    try {
      return switch (run(operation, procedure)) {
        case WriteOutcome.Applied applied -> applied;
        case WriteOutcome.Refused(var why, var status) ->
            new WriteOutcome.Refused(explained.apply(why), status);
        case WriteOutcome.Unknown(var why, var status) ->
            new WriteOutcome.Unknown(explained.apply(why), status);
      };
    } catch (Refusal refusal) {
      throw new Refusal(refusal.kind(), explained.apply(refusal.reason()));
    }
  }

  private <T> WriteOutcome run(Operation<T> operation, Procedure<T> procedure) {
    var confirmation = new AtomicReference<Runnable>(() -> {});
    Runnable check =
        () ->
            confirmation.set(
                Refusal.concerning(operation.summary(), () -> procedure.prepare(operation)));
    check.run();
    List<Supplier<WriteOutcome>> writes = procedure.writes(operation);
    if (writes.isEmpty()) {
      return new WriteOutcome.Applied();
    }
    WriteOutcome first = ResendCheck.over(check, () -> session.guard().write(writes.getFirst()));
    return confirmed(
        first,
        () -> {
          writes.stream().skip(1).forEach(scheme::write);
          Objects.requireNonNull(confirmation.get()).run();
        });
  }

  /** The outcome of a unit whose first write went so, and whose rest refuses when it fails. */
  static WriteOutcome confirmed(WriteOutcome first, Runnable rest) {
    if (!(first instanceof WriteOutcome.Applied)) {
      return first;
    }
    try {
      rest.run();
      return first;
    } catch (Refusal refusal) {
      return new WriteOutcome.Unknown(
          Reason.of("YDB took a first write, and the rest is not confirmed: %s", refusal.reason()),
          Optional.empty());
    }
  }
}
