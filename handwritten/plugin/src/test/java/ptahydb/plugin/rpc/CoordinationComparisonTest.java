package ptahydb.plugin.rpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ptahydb.kernel.model.Model.Representation.DESIRED;
import static ptahydb.kernel.model.Model.Representation.OBSERVED;
import static ptahydb.plugin.rpc.Served.parse;

import com.google.protobuf.ByteString;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.engine.family.coordination.CoordinationRules;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.plugin.wire.Identities;
import ptahydb.plugin.wire.ValueModels;
import ptahydb.wire.ChangeSemantics;
import ptahydb.wire.CompareModelsRequest;
import ptahydb.wire.ComparedModels;
import ptahydb.wire.ComparisonCoverage;
import ptahydb.wire.ComparisonState;
import ptahydb.wire.NormalizeValuesRequest;
import ptahydb.wire.NormalizedValue;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ValueInput;

/** The comparer is the same for every standalone kind; nodes stand for them all here. */
class CoordinationComparisonTest {
  private static final String KNOWN = "sources { outside { state: COMPLETE } }";
  private static final String UNKNOWN = "outside { state: UNINSPECTED reason: 'unread' }";
  private static final String NODE =
      "kind: 'P/coordination-node' schema { source: 'app' normalized: 'app' } name { source: 'n' normalized: 'n' }";

  private static final ProviderGrpc.ProviderBlockingStub PROVIDER =
      Served.forHostWith("models.compare-counts");

  private final CompareModelsRequest.Builder request =
      parse(
              """
              engine: 'ydb' kinds: 'P/coordination-node' target_features: 'models.compare-counts'
              capabilities { key: 'coordination_nodes' value: true }
              """,
              CompareModelsRequest.class)
          .toBuilder()
          .setDesired(covered(KNOWN, ""))
          .setCurrent(covered(KNOWN, ""));

  private static ComparisonState covered(String sources, String subjects) {
    var coverage =
        parse("kinds { " + sources + " } " + subjects, ComparisonCoverage.class).toBuilder();
    coverage.getKindsBuilder(0).setModel(ValueModels.of(CoordinationRules.INSTANCE, DESIRED));
    return ComparisonState.newBuilder().setCoverage(coverage).build();
  }

  private void add(Representation side, String path, String database, String json) {
    NormalizedValue value = Served.value("coordination-node", path, side, database, json);
    (side == DESIRED ? request.getDesiredBuilder() : request.getCurrentBuilder())
        .addRecordsBuilder()
        .setKind(value.getValue().getKind())
        .setSubject(Identities.identity(Identities.subject(value.getNormalizedOwner())))
        .setValue(value);
  }

  private void with(String fields) {
    request.mergeFrom(parse(fields, CompareModelsRequest.class));
  }

  private ComparedModels compare() {
    return PROVIDER.compareModels(request.build());
  }

  /** The impact of each change, then "undecided" for each subject that is. */
  private String outcome() {
    ComparedModels reply = compare();
    return reply.getChangesList().stream()
            .map(change -> change.getValue().getChangeSemantics().getImpact().name())
            .collect(Collectors.joining(" "))
        + "undecided".repeat(reply.getUndecidedCount());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {}                                  |                                           | ADDITIVE
                                              | {}                                        | DESTRUCTIVE
          {}                                  | {}                                        | ""
          {}                                  | {'self_check_period':'PT1S'}              | ""
          {'attach_consistency_mode':'strict'}| {'access':{'owner':'root'}}               | ""
          {}                                  | {'read_consistency_mode':'strict'}        | BEHAVIORAL
          {'self_check_period':'PT2S'}        | {}                                        | BEHAVIORAL
          """)
  void omittedSettingsCompareAsDefaults(String declared, String held, String expected) {
    if (declared != null) {
      add(DESIRED, "app/n", "", declared);
    }
    if (held != null) {
      add(OBSERVED, "app/n", "/local", held);
    }
    assertThat(outcome()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          schema { normalized: 'app' }                                  | ADDITIVE
          schema { } schema_subtree: true                               | ADDITIVE
          database { normalized: '/local' }                             | ADDITIVE
          schema { }                                                    | undecided
          schema { normalized: 'ap' } schema_subtree: true              | undecided
          schema { normalized: 'app/deeper' } schema_subtree: true      | undecided
          schema { normalized: 'app' } subject_kinds: 'table'           | undecided
          schema { normalized: 'app' } targets: 'postgres'              | undecided
          schema { normalized: 'app' } catalog { normalized: 'c' }      | undecided
          schema { normalized: 'app' } path_prefix { normalized: 'p' }  | undecided
          """)
  void onlyARegionThatHoldsTheNodeProvesItAbsent(String scope, String expected) {
    String region = "regions { scope { " + scope + " } knowledge { state: COMPLETE } }";
    request.setCurrent(covered("sources { " + UNKNOWN + region + " }", ""));
    add(DESIRED, "app/n", "", "{}");
    assertThat(outcome()).isEqualTo(expected);
  }

  @Test
  void everySourceMustKnowAndAnUnknownRegionWins() {
    String regions =
        """
        sources { outside { state: COMPLETE }
          regions { scope { } knowledge { state: UNREPRESENTABLE reason: 'odd' } }
          regions { scope { } knowledge { state: COMPLETE } } }
        """;
    for (String sources : new String[] {KNOWN + " sources { " + UNKNOWN + " }", regions, ""}) {
      request.setCurrent(covered(sources, "")).setDesired(covered(KNOWN, ""));
      add(DESIRED, "app/n", "", "{}");
      assertThat(outcome()).isEqualTo("undecided");
    }
  }

  @Test
  void aSubjectsOwnClaimOverridesItsNamespace() {
    String claim =
        "subjects { kind: 'P/coordination-node' subject { " + NODE + " } knowledge { %s } }";
    add(DESIRED, "app/n", "", "{}");
    request.setCurrent(covered("sources { " + UNKNOWN + " }", claim.formatted("state: ABSENT")));
    assertThat(outcome()).isEqualTo("ADDITIVE");
    request.setCurrent(covered(KNOWN, claim.formatted("state: UNREPRESENTABLE reason: 'clamped'")));
    assertThat(compare().getUndecided(0).getReason()).contains("clamped");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          exclusions { kind: 'P/coordination-node' name: 'app/n' }  | ""
          exclusions { kind: 'P/coordination-node' name: 'App/n' }  | DESTRUCTIVE
          exclusions { kind: 'P/coordination-node' name: 'app/n ' } | DESTRUCTIVE
          exclusions { kind: 'extension' name: 'app/n' }            | DESTRUCTIVE
          required { NODE }                                         | ""
          """)
  void anExcludedOrRequiredNodeStays(String fields, String expected) {
    add(OBSERVED, "app/n", "/local", "{}");
    with(fields.replace("NODE", NODE));
    assertThat(outcome()).isEqualTo(expected);
  }

  @Test
  void aSourceThatDoesNotSpeakForNodesAndTheLockNodeDropNothing() {
    add(OBSERVED, "ptah_locks", "/local", "{}");
    assertThat(outcome()).isEmpty();
    add(OBSERVED, "app/n", "/local", "{}");
    request.setDesired(covered("sources { " + UNKNOWN + " }", ""));
    assertThat(outcome()).isEmpty();
  }

  @Test
  void aDottedLimitThatMissesItsObjectStopsTheDrop() {
    String limit =
        """
        subjects { kind: 'P/coordination-node' knowledge { state: UNINSPECTED reason: 'header' }
          subject { kind: 'P/coordination-node' name { normalized: 'app.n' } } }
        """;
    request.setDesired(covered(KNOWN, limit));
    add(OBSERVED, "app/n", "/local", "{}");
    assertThatThrownBy(this::compare).hasMessageContaining("write \"app/n\" there to keep it");
    add(OBSERVED, "app.n", "/local", "{}");
    assertThat(outcome()).isEqualTo("DESTRUCTIVE");
  }

  @Test
  void countsWhatItDecides() {
    add(DESIRED, "kept", "", "{'self_check_period':'PT2S'}");
    add(OBSERVED, "kept", "/local", "{}");
    add(DESIRED, "new", "", "{}");
    add(OBSERVED, "old", "/local", "{}");
    add(OBSERVED, "older", "/local", "{}");
    var count = compare().getCounts(0);
    assertThat(new int[] {count.getMatched(), count.getAdded(), count.getRemoved()})
        .containsExactly(1, 1, 2);
  }

  @Test
  void refusesWhatContradictsItself() {
    add(DESIRED, "app/n", "", "{}");
    CompareModelsRequest sound = request.build();

    request
        .getDesiredBuilder()
        .getRecordsBuilder(0)
        .getValueBuilder()
        .setCanonicalProjection(ByteString.copyFromUtf8("[]"));
    assertThatThrownBy(this::compare).hasMessageContaining("is not the one its payload has");

    request.clear().mergeFrom(sound);
    request
        .getDesiredBuilder()
        .getRecordsBuilder(0)
        .getSubjectBuilder()
        .getNameBuilder()
        .setNormalized("m");
    assertThatThrownBy(this::compare)
        .hasMessageContaining("holds the value of coordination node \"app/n\"");

    request.clear().mergeFrom(sound);
    with("declared_relations { " + NODE.replace("P/coordination-node", "view") + " }");
    assertThatThrownBy(this::compare)
        .hasMessageContaining("takes the path of a declared table or view");

    request.clear().mergeFrom(sound).clearCapabilities();
    assertThatThrownBy(this::compare).hasMessageContaining("capability coordination_nodes");

    request.clear().mergeFrom(sound);
    add(OBSERVED, "a", "/local", "{}");
    add(OBSERVED, "b", "/other", "{}");
    assertThatThrownBy(this::compare).hasMessageContaining("two databases");
  }

  @Test
  void aChangeKeepsItsFactsAndItsContextThroughNormalization() {
    add(OBSERVED, "app/n", "/local", "{'access':{'owner':'root'}}");
    request
        .getCurrentBuilder()
        .getRecordsBuilder(0)
        .getValueBuilder()
        .getValueBuilder()
        .getContextBuilder()
        .setDatabase("/local")
        .setSourceDatabase("/local");
    NormalizedValue change = compare().getChanges(0).getValue();

    var again = NormalizeValuesRequest.newBuilder().setEngine("ydb");
    again
        .addValuesBuilder()
        .setId(change.getId())
        .setRepresentation(ValueInput.Representation.CHANGE)
        .setValue(change.getValue());

    assertThat(PROVIDER.normalizeValues(again.build()).getValues(0)).isEqualTo(change);
    assertThat(change.getValue().getContext().getDatabase()).isEqualTo("/local");
    assertThat(change.getValue().getPayload().toStringUtf8())
        .isEqualTo("{\"before\":{\"access\":{\"owner\":\"root\"}}}");
    assertThat(change.getChangeSemantics().getRemovesState()).isTrue();
    assertThat(change.getChangeSemantics().getAccess()).isEqualTo(ChangeSemantics.Access.NARROWS);
  }
}
