package ptahydb.workbench.plan;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import org.junit.jupiter.api.Test;
import ptahydb.wire.Envelope;
import ptahydb.wire.NormalizedValue;
import ptahydb.wire.PlanningOperation;
import ptahydb.wire.Unit;

class RenderingTest {

  private static final PlannedChange PLANNED =
      new PlannedChange.Native(
          PlanningOperation.newBuilder()
              .setValue(NormalizedValue.newBuilder().setValue(envelope("{\"a\":1}")))
              .build());

  @Test
  void textEndsInASemicolon() {
    assertThatCode(() -> Rendering.check(text("DROP TABLE t;\n"), PLANNED))
        .doesNotThrowAnyException();
    assertThatThrownBy(() -> Rendering.check(text("DROP TABLE t"), PLANNED))
        .hasMessageContaining("does not end in a semicolon");
  }

  @Test
  void aNativeUnitIsThePlannedEnvelopeByteForByte() {
    assertThatCode(() -> Rendering.check(unit("{\"a\":1}"), PLANNED)).doesNotThrowAnyException();
    assertThatThrownBy(() -> Rendering.check(unit("{\"a\": 1}"), PLANNED))
        .hasMessageContaining("is not the planned one");
  }

  private static Unit text(String sql) {
    return Unit.newBuilder().setSql(sql).build();
  }

  private static Unit unit(String payload) {
    return Unit.newBuilder().setNative(envelope(payload)).build();
  }

  private static Envelope envelope(String payload) {
    return Envelope.newBuilder().setPayload(ByteString.copyFromUtf8(payload)).build();
  }
}
