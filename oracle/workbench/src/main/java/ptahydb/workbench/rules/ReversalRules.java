package ptahydb.workbench.rules;

import static ptahydb.wire.ValueInput.Representation.CHANGE;
import static ptahydb.wire.ValueInput.Representation.OBSERVED;
import static ptahydb.workbench.rules.Syntax.LINE;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import ptahydb.wire.ForwardState;
import ptahydb.workbench.rules.Identities.SubjectKey;

/** ReverseChanges. */
final class ReversalRules {
  private ReversalRules() {}

  static void request(Target target, Field request) {
    request.must(
        target.negotiated("models.reverse"), "needs models.reverse among its target features");
    Identities.namingContext(request);
    PlanningRequestRules.changes(
        target, request.present("changes"), target.service("reversals", request.at("reversal_id")));
  }

  static void reply(Target target, Field reply) {
    reply
        .present("complete")
        .at("changes")
        .answers(target.message().each("changes"), ReversalRules::answer);
    ValueRules.batch(target, reply.given("changes.value"), CHANGE);
    ValueRules.batch(target, reply.given("changes.forward_state.value"), OBSERVED);
    target.modelled(reply.each("changes.forward_state.kind"), OBSERVED);
    Set<List<Object>> predicted = new HashSet<>();
    for (Field change : reply.each("changes")) {
      SubjectKey subject = Identities.identity(change.at("subject"));
      for (Field state : change.each("forward_state")) {
        state.must(
            predicted.add(List.of(subject, state.at("placement").value(), state.text("kind"))),
            "must not repeat a placement and kind of its subject");
      }
    }
  }

  private static void answer(Field reversed, Field forward) {
    Field subject = reversed.at("subject");
    subject.must(
        Identities.identity(subject).equals(Identities.identity(forward.at("subject"))),
        "must be the subject of its change");
    reversed.all(LINE, "strategy", "limitations");
    if (reversed.has("value")) {
      reversed.keeps(forward, "value.value.kind");
    } else {
      reversed.present("limitations");
    }
    for (Field state : reversed.specified("forward_state.placement").each("forward_state")) {
      if (state.at("placement").holds(ForwardState.Placement.OBJECT)) {
        state.keeps(subject, "kind");
      }
      state.ifGiven("value.value", envelope -> envelope.keeps(state, "kind"));
    }
  }
}
