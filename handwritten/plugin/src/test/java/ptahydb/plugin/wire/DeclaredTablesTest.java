package ptahydb.plugin.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.UnknownFieldSet;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Capabilities;
import ptahydb.wire.DeclaredTable;

class DeclaredTablesTest {
  @Test
  void aFieldThatMeansNothingForTheShapeIsPassedOver() {
    assertThat(
            compile(table -> table.setComment("a note").getIndexesBuilder(0).setConcurrently(true)))
        .isEqualTo(compile(_ -> {}));
  }

  @Test
  void aFieldThatIsNotReadIsRefusedByName() {
    assertThatThrownBy(() -> compile(table -> table.getColumnsBuilder(0).setCollation("C")))
        .hasMessageContaining("column \"id\" declares collation,");
    assertThatThrownBy(() -> compile(table -> table.getIndexesBuilder(0).setCondition("id > 0")))
        .hasMessageContaining("index \"by_id\" declares condition,");
  }

  @Test
  void aFieldOfANewerContractIsRefused() {
    var field = UnknownFieldSet.Field.newBuilder().addVarint(1).build();
    var newer = UnknownFieldSet.newBuilder().addField(9999, field).build();

    assertThatThrownBy(() -> compile(table -> table.setUnknownFields(newer)))
        .hasMessageContaining("it declares something newer");
    assertThatThrownBy(() -> compile(table -> table.getColumnsBuilder(0).setUnknownFields(newer)))
        .hasMessageContaining("column \"id\" declares something newer");
  }

  private static YdbTable compile(Consumer<DeclaredTable.Builder> change) {
    var table = DeclaredTable.newBuilder().setName("t");
    table.addColumnsBuilder().setName("id").setType("Int64").setPrimary(true);
    table.addColumnsBuilder().setName("n").setType("Int64");
    table.addIndexesBuilder().setName("by_id").addFields("n");
    change.accept(table);
    return DeclaredTables.compile(table.build(), new Capabilities(Map.of()));
  }
}
