package ptahydb.plugin.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import ptahydb.engine.table.PropertiesRules;
import ptahydb.generated.RowTableProperties;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.Envelope;
import ptahydb.wire.NormalizedValue;

/** What was read from a payload once is kept, and must stand in for no check of a later one. */
class EnvelopesTest {
  private static final PropertiesRules RULES = PropertiesRules.INSTANCE;

  @Test
  void whatOnlyAReadStatesIsStillRefusedInADeclaration() {
    String payload = "{\"fingerprint\":\"ab\"}";
    assertThat(
            Envelopes.value(
                    RULES, envelope("t", payload, Representation.OBSERVED), Representation.OBSERVED)
                .value()
                .fingerprint())
        .contains("ab");

    assertThatThrownBy(() ->
            Envelopes.value(
                RULES, envelope("t", payload, Representation.DESIRED), Representation.DESIRED))
        .hasMessageContaining("fingerprint");
  }

  @Test
  void eachOwnerOfABadPayloadIsNamedInItsOwnRefusal() {
    for (String table : new String[] {"one", "other"}) {
      Envelope halfATtl =
          envelope(table, "{\"row_deletion_column\":\"at\"}", Representation.DESIRED);

      assertThatThrownBy(() -> Envelopes.value(RULES, halfATtl, Representation.DESIRED))
          .hasMessageContaining("table \"" + table + "\"");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 10_000})
  void aReceiptOfAnotherPayloadIsStillRefused(int spaces) {
    Envelope loose =
        envelope(
            "t",
            "{" + " ".repeat(spaces) + "\"auto_partitioning_min_partitions_count\": \"4\" }",
            Representation.DESIRED);
    NormalizedValue receipt = Envelopes.normalize("1", loose, Representation.DESIRED);
    assertThat(receipt.getCanonicalProjection().toStringUtf8())
        .isEqualTo("{\"auto_partitioning_min_partitions_count\":4}");
    NormalizedValue forged =
        receipt.toBuilder().setValue(loose).setCanonicalProjection(loose.getPayload()).build();

    assertThatThrownBy(() -> Envelopes.value(RULES, forged, Representation.DESIRED))
        .hasMessageContaining("receipt");
  }

  private static Envelope envelope(String table, String payload, Representation representation) {
    var empty =
        new ModelValue<>(
            RULES, Subject.table(SchemePath.of(table)), RowTableProperties.SHAPE.empty());
    return Envelopes.of(empty, representation, "").toBuilder()
        .setPayload(ByteString.copyFromUtf8(payload))
        .build();
  }
}
