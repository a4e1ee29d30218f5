package ptahydb.plugin.rpc;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import ptahydb.database.inspect.Finding;
import ptahydb.database.inspect.Inspector;
import ptahydb.database.session.Session;
import ptahydb.engine.Families;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Subject;
import ptahydb.plugin.wire.Identities;
import ptahydb.plugin.wire.ModelCoverages;
import ptahydb.plugin.wire.ValueModels;
import ptahydb.wire.Envelope;
import ptahydb.wire.ModelKnowledge;
import ptahydb.wire.ModelKnowledge.State;
import ptahydb.wire.PlanningContextInventory;
import ptahydb.wire.ValueInput;

/** What a read of some directories tells a plan, and no comparison, about all the others. */
final class ContextInventory {
  private ContextInventory() {}

  static Optional<PlanningContextInventory> read(
      Session session, List<String> selected, Function<ModelValue<?>, Envelope> envelope) {
    List<FamilyRules<?>> families = Families.assessedUnchanged();
    if (families.isEmpty()) {
      return Optional.empty();
    }
    List<String> kinds = families.stream().map(rules -> rules.model().kind()).toList();
    var inventory = PlanningContextInventory.newBuilder();
    var coverage =
        inventory.getCoverageBuilder().setRepresentation(ValueInput.Representation.OBSERVED);
    ModelKnowledge everywhere = ModelCoverages.COMPLETE;
    List<Finding> findings = List.of();
    try {
      findings = Inspector.dependentsOutside(session, selected);
    } catch (Refusal refusal) {
      refusal.rethrowIfUnavailable();
      // A user may have rights on the selected directories alone, and most plans need no more.
      everywhere = ModelCoverages.unknown(State.UNINSPECTED, refusal.reason());
    }
    for (Finding finding : findings) {
      if (finding instanceof Finding.Standalone(ModelValue<?> value)
          && kinds.contains(value.subject().kind())) {
        Envelope object = envelope.apply(value);
        inventory.addObjects(object);
        coverage.addSubjects(ModelCoverages.known(object));
      } else if (finding instanceof Finding.Unread(Subject subject, Reason why)
          && kinds.contains(subject.kind())) {
        coverage.addSubjects(
            ModelCoverages.subject(
                subject.kind(),
                Identities.reference(subject, session.root()),
                ModelCoverages.unknown(State.UNREPRESENTABLE, why)));
      }
    }
    for (FamilyRules<?> rules : families) {
      var region =
          coverage
              .addKindsBuilder()
              .setModel(ValueModels.of(rules, Representation.OBSERVED))
              .setKnowledge(
                  ModelCoverages.unknown(State.UNINSPECTED, Reason.of("it is another database")))
              .addRegionsBuilder()
              .setKnowledge(everywhere)
              .getScopeBuilder();
      region.getDatabaseBuilder().setSource(session.root()).setNormalized(session.root());
      region.getCatalogBuilder();
    }
    return Optional.of(inventory.build());
  }
}
