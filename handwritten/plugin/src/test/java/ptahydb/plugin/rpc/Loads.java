package ptahydb.plugin.rpc;

import java.util.Arrays;
import java.util.List;
import ptahydb.generated.Feature;
import ptahydb.wire.ReadSQLSchemaRequest;
import ptahydb.wire.SQLSchema;

/** Loads of YQL documents, sent as a host that lists every feature sends them. */
final class Loads {
  private static final Negotiated NEGOTIATED =
      new Negotiated(Descriptions.of(List.of(Feature.values())));

  private Loads() {}

  /** The documents get the ids 1, 2 and so on. */
  static ReadSQLSchemaRequest.Builder of(String... documents) {
    var request =
        ReadSQLSchemaRequest.newBuilder()
            .setEngine("ydb")
            .addAllTargetFeatures(NEGOTIATED.features());
    Arrays.stream(documents)
        .forEachOrdered(text -> {
          String id = Integer.toString(request.getDocumentsCount() + 1);
          request.addDocumentsBuilder().setId(id).setPath(id + ".sql").setText(text);
        });
    return request;
  }

  static SQLSchema read(ReadSQLSchemaRequest.Builder request) {
    return new SqlSchemaRpc(NEGOTIATED).read(request.build());
  }

  static SQLSchema read(String... documents) {
    return read(of(documents));
  }
}
