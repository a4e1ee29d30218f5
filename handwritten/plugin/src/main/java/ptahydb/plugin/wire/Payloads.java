package ptahydb.plugin.wire;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.model.Shape;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.kernel.source.Declaration.Scalar;
import ptahydb.kernel.source.Declaration.Sequence;

/** What is inside an envelope: a record's settings, or a before and an after of such settings. */
final class Payloads {
  private static final String BEFORE = "before";
  private static final String AFTER = "after";

  /** The name of a table in the subject's directory, and its fingerprint. */
  private static final String BASIS = "basis";

  private Payloads() {}

  static <T> T state(Shape<T> shape, Representation representation, Declaration payload) {
    return representation == Representation.OBSERVED
        ? Binder.bindHeld(shape, payload)
        : Binder.bind(shape, shape.desired(), payload);
  }

  static <T> Operation<T> operation(
      FamilyRules<T> rules, Subject subject, Representation representation, Declaration payload) {
    Shape<T> shape = rules.model().shape();
    Mapping operands = Binder.mapping(payload);
    // No source declares a step, which may carry over what only a read states.
    Representation reached =
        representation == Representation.OPERATION
            ? Representation.OBSERVED
            : Representation.DESIRED;
    Optional<T> before = operands.get(BEFORE).map(o -> state(shape, Representation.OBSERVED, o));
    Optional<T> after = operands.get(AFTER).map(o -> state(shape, reached, o));
    Optional<Operation.Basis> basis = operands.get(BASIS).map(stated -> basis(subject, stated));
    if (operands.entries().size()
        != Stream.of(before, after, basis).filter(Optional::isPresent).count()) {
      throw Refusal.invalid("a change holds a before, an after and a basis, each at most once");
    }
    return new Operation<>(rules, subject, Change.between(before, after), basis);
  }

  private static Operation.Basis basis(Subject subject, Declaration stated) {
    if (stated instanceof Sequence(List<Declaration> items, _)
        && items.size() == 2
        && items.get(0) instanceof Scalar table
        && items.get(1) instanceof Scalar fingerprint) {
      SchemePath.validateElement(table.text());
      return new Operation.Basis(
          new SchemePath(subject.path().directory(), table.text()), fingerprint.text());
    }
    throw Refusal.invalid("a basis is a table's name and its fingerprint");
  }

  static <T> Declaration of(Operation<T> operation) {
    Shape<T> shape = operation.rules().model().shape();
    List<Entry> operands = new ArrayList<>();
    operation
        .change()
        .before()
        .ifPresent(held -> operands.add(new Entry(BEFORE, Binder.encode(shape, held))));
    operation
        .change()
        .after()
        .ifPresent(wanted -> operands.add(new Entry(AFTER, Binder.encode(shape, wanted))));
    operation
        .basis()
        .ifPresent(basis ->
            operands.add(
                new Entry(
                    BASIS,
                    Declaration.sequence(
                        List.of(
                            Declaration.text(basis.table().name()),
                            Declaration.text(basis.fingerprint()))))));
    return Declaration.mapping(operands);
  }
}
