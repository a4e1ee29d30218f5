package ptahydb.database.execute;

import static ptahydb.kernel.Reason.name;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import ptahydb.database.connection.Connection;
import ptahydb.database.connection.Query;
import ptahydb.database.connection.Results;
import ptahydb.engine.table.ColumnCopy;
import ptahydb.engine.table.RebuildPaths;
import ptahydb.engine.table.RebuildRules;
import ptahydb.generated.RebuildStage;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.wire.ydb.table.ColumnMeta;
import ptahydb.wire.ydb.table.DescribeTableRequest;
import ptahydb.wire.ydb.table.DescribeTableResult;
import ptahydb.wire.ydb.table.SequenceDescription.SetVal;
import tech.ydb.proto.table.YdbTable.CopyTablesRequest;

/** Where the sequences of a rebuilt table must stand, by column, to issue no value again. */
record SequencePositions(Scheme scheme, RebuildPaths paths, RebuildStage stage) {
  /** Makes writes, so that a refusal does not show that nothing was sent. */
  Map<String, SetVal> read() {
    List<ColumnCopy> serials = RebuildRules.serials(stage);
    Map<String, SetVal> held =
        serials.stream().anyMatch(copy -> copy.held().sequence().isPresent()) ? probe() : Map.of();
    Map<String, SetVal> positions = new HashMap<>();
    for (ColumnCopy copy : serials) {
      SetVal position =
          copy.held().sequence().isEmpty() ? pastTheRows(copy) : held.get(copy.column());
      if (position == null) {
        throw Refusal.precondition(
            "YDB does not describe where the sequence of column %s stands", name(copy.column()));
      }
      if (position.getNextValue() > NativeTables.largest(copy.built())) {
        throw Refusal.precondition(
            "the sequence of column %s is past the range of %s",
            name(copy.column()), copy.built().type());
      }
      positions.put(copy.column(), position);
    }
    return positions;
  }

  /**
   * A description holds no live position, only the one that YDB recorded when it last copied or
   * moved the sequence. So this describes a copy of the table, as YDB's own dump does; the copy
   * shares the table's storage.
   */
  private Map<String, SetVal> probe() {
    Connection connection = scheme.connection();
    String probe = scheme.absolute(paths.retired());
    var request = CopyTablesRequest.newBuilder();
    request
        .addTablesBuilder()
        .setSourcePath(scheme.absolute(paths.table()))
        .setDestinationPath(probe)
        .setOmitIndexes(true);
    scheme.write(() -> connection.copyTables(request.build()));
    Optional<DescribeTableResult> described =
        connection.describeTable(
            DescribeTableRequest.newBuilder().setPath(probe).setIncludeSetVal(true).build());
    scheme.write(() -> scheme.drop(paths.retired()));
    return described.stream()
        .flatMap(table -> table.getColumnsList().stream())
        .filter(column -> column.getFromSequence().hasSetVal())
        .collect(Collectors.toMap(ColumnMeta::getName, it -> it.getFromSequence().getSetVal()));
  }

  /** For a column that becomes a Serial. */
  private SetVal pastTheRows(ColumnCopy copy) {
    long start = copy.built().sequence().orElseThrow().start();
    Query query =
        Query.of("SELECT MAX(CAST(" + copy.converted() + " AS Int64)) FROM " + paths.table().yql());
    // An empty table gives NULL, which reads as 0.
    long highest =
        scheme
            .connection()
            .scan(query, Results.MAX_BYTES, Reason.of("read the table %s", paths.table()))
            .set(0)
            .getRows(0)
            .getItems(0)
            .getInt64Value();
    return SetVal.newBuilder()
        .setNextValue(Math.max(start, highest))
        .setNextUsed(highest >= start)
        .build();
  }
}
