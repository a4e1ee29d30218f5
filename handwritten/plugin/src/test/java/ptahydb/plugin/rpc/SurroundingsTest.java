package ptahydb.plugin.rpc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import ptahydb.engine.family.topic.TopicRules;
import ptahydb.kernel.Reason;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.plan.Surroundings;
import ptahydb.plugin.wire.Identities;
import ptahydb.plugin.wire.ObjectReceipts;
import ptahydb.plugin.wire.SentSurroundings;
import ptahydb.wire.PlanFeaturesRequest;
import ptahydb.wire.PlanningReceipt;
import ptahydb.wire.StepIdentity;

/** What a plan may conclude about the objects it was not asked to change. */
class SurroundingsTest {
  private static final TopicRules TOPICS = TopicRules.INSTANCE;
  private static final String WHOLE = read("schema {} schema_subtree: true", "COMPLETE");
  private static final String FILTERED = read("schema {normalized: 'app'}", "COMPLETE");

  private static String read(String scope, String state) {
    return """
    kinds {model {kind: 'P/topic'} sources {outside {state: UNINSPECTED reason: 'not read'}
      regions {scope {%s} knowledge {state: %s reason: 'denied'}}}}
    """
        .formatted(scope, state);
  }

  private static String unread(String name, String why) {
    return """
    subjects {kind: 'P/topic' subject {kind: 'P/topic' name {normalized: '%s'}}
      knowledge {state: UNREPRESENTABLE reason: '%s'}}
    """
        .formatted(name, why);
  }

  private static PlanFeaturesRequest request(String held, String elsewhere) {
    return Served.parse(
        "context_kinds: 'P/topic' current_objects {coverage {%s}} context_inventory {coverage {%s}}"
            .formatted(held, elsewhere),
        PlanFeaturesRequest.class);
  }

  private static String whyIncomplete(String held, String elsewhere) {
    Surroundings around = SentSurroundings.of(request(held, elsewhere));
    return around.whyIncomplete(TOPICS).map(Reason::line).orElse("");
  }

  @Test
  void onlyAReadOfTheWholeDatabaseProvesThatNothingElseIsThere() {
    assertThat(whyIncomplete(WHOLE, "")).isEmpty();
    assertThat(whyIncomplete(FILTERED, read("", "COMPLETE"))).isEmpty();
    assertThat(whyIncomplete(FILTERED, "")).contains("not read");
    assertThat(whyIncomplete(FILTERED, read("", "UNINSPECTED"))).isEqualTo("denied");
    assertThat(whyIncomplete("", "")).contains("not read");
  }

  @Test
  void anUndescribedObjectLeavesItIncompleteAndAReservedNameDoesNot() {
    assertThat(whyIncomplete(WHOLE + unread("old", "odd"), "")).contains("\"old\"", "odd");
    assertThat(whyIncomplete(FILTERED + unread("old", "odd"), read("", "COMPLETE")))
        .contains("odd");
    assertThat(whyIncomplete(FILTERED, read("", "COMPLETE") + unread("far", "odd")))
        .contains("far");
    assertThat(whyIncomplete(WHOLE + unread("locks", "Ptah uses that name itself"), "")).isEmpty();
  }

  @Test
  void everyNamedObjectGetsOneReceiptInTheHostsOrder() {
    Subject declared = Subject.object(TOPICS.model().kind(), SchemePath.of("b"));
    var request = request(WHOLE + unread("b", "odd") + unread("a", "odd"), "").toBuilder();
    request
        .getDesiredObjectsBuilder()
        .addRecordsBuilder()
        .setKind(declared.kind())
        .setSubject(Identities.identity(declared))
        .setValue(Served.value("topic", "b", Representation.DESIRED, "", "{}"));
    var step = StepIdentity.newBuilder().setName("step").build();

    List<PlanningReceipt> receipts =
        ObjectReceipts.of(request.build(), Map.of(declared, List.of(step)));

    assertThat(receipts)
        .map(one -> one.getSubject().getName().getNormalized())
        .containsExactly("a", "b");
    assertThat(receipts.getFirst().getStepsList()).isEmpty();
    assertThat(receipts.getLast().getSubject()).isEqualTo(Identities.identity(declared));
    assertThat(receipts.getLast().getStepsList()).containsExactly(step);
    assertThat(SentSurroundings.of(request.build()).declared(TOPICS).values())
        .containsOnlyKeys(declared);
  }
}
