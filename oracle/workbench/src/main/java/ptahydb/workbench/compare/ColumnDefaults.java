package ptahydb.workbench.compare;

import java.util.Map;
import java.util.stream.Collectors;
import ptahydb.wire.ColumnDefaultReceipt;
import ptahydb.wire.ObservedColumn;
import ptahydb.wire.ObservedTable;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReadColumnDefaultsRequest;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.CurrentSchema;
import ptahydb.workbench.schema.Key;

/** The provider's reading of the default of every held column. */
public final class ColumnDefaults {

  private ColumnDefaults() {}

  public static Map<Key, ColumnDefaultReceipt> read(Target target, CurrentSchema current) {
    target.host().require("schema.columns", "reading columns");
    ReadColumnDefaultsRequest.Builder request = ReadColumnDefaultsRequest.newBuilder();
    for (ObservedTable table : current.tables().values()) {
      for (ObservedColumn column : table.getColumnsList()) {
        request
            .addColumnsBuilder()
            .setSubject(Key.of(table).child(Key.COLUMN, column.getName()).identity())
            .setColumn(column);
      }
    }
    return target
        .call(ProviderGrpc.getReadColumnDefaultsMethod(), request.build())
        .getColumnsList()
        .stream()
        .collect(Collectors.toMap(receipt -> Key.of(receipt.getSubject()), receipt -> receipt));
  }
}
