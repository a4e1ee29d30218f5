package ptahydb.sandbox.rpc;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.Parser;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Fields;
import ptahydb.sandbox.core.IssueCode;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.query.Sessions;
import ptahydb.sandbox.query.View;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.table.Table;
import ptahydb.sandbox.yql.Script;
import tech.ydb.proto.ValueProtos.ResultSet;
import tech.ydb.proto.query.YdbQuery;
import tech.ydb.proto.scheme.SchemeOperationProtos.Entry;
import tech.ydb.proto.table.YdbTable.AlterTableRequest;
import tech.ydb.proto.table.YdbTable.BeginTransactionRequest;
import tech.ydb.proto.table.YdbTable.BeginTransactionResult;
import tech.ydb.proto.table.YdbTable.CommitTransactionResult;
import tech.ydb.proto.table.YdbTable.CopyTablesRequest;
import tech.ydb.proto.table.YdbTable.CreateSessionResult;
import tech.ydb.proto.table.YdbTable.CreateTableRequest;
import tech.ydb.proto.table.YdbTable.DescribeTableRequest;
import tech.ydb.proto.table.YdbTable.DescribeTableResult;
import tech.ydb.proto.table.YdbTable.ExecuteDataQueryRequest;
import tech.ydb.proto.table.YdbTable.ExecuteQueryResult;
import tech.ydb.proto.table.YdbTable.ExecuteSchemeQueryRequest;
import tech.ydb.proto.table.YdbTable.KeepAliveRequest;
import tech.ydb.proto.table.YdbTable.KeepAliveResult;
import tech.ydb.proto.table.YdbTable.QueryStatsCollection;
import tech.ydb.proto.table.YdbTable.RenameTablesRequest;
import tech.ydb.proto.table.YdbTable.StoreType;
import tech.ydb.proto.table.v1.TableServiceGrpc;

/** The table service. As on a real server, its scheme calls do not look at their session. */
public record TableRpcs(SchemeTree tree, Release release, Sessions sessions) {
  private static final int MAX_RESULT_ROWS = 1_000;

  public void route(Routes routes) {
    routes.operation(
        TableServiceGrpc.getCreateSessionMethod(),
        _ ->
            CreateSessionResult.newBuilder()
                .setSessionId(sessions.create(DiscoveryRpcs.NODE_ID))
                .build());
    routes.command(
        TableServiceGrpc.getDeleteSessionMethod(),
        request -> sessions.delete(request.getSessionId()));
    routes.operation(TableServiceGrpc.getKeepAliveMethod(), this::keepAlive);
    routes.command(TableServiceGrpc.getCreateTableMethod(), this::create);
    routes.command(TableServiceGrpc.getAlterTableMethod(), this::alter);
    routes.command(
        TableServiceGrpc.getDropTableMethod(),
        request -> tree.drop(SchemePath.of(request.getPath()), Table.class));
    routes.command(TableServiceGrpc.getRenameTablesMethod(), this::rename);
    routes.command(TableServiceGrpc.getCopyTablesMethod(), this::copy);
    routes.operation(TableServiceGrpc.getDescribeTableMethod(), this::describe);
    routes.command(TableServiceGrpc.getExecuteSchemeQueryMethod(), this::schemeQuery);
    routes.operation(TableServiceGrpc.getExecuteDataQueryMethod(), this::dataQuery);
    routes.operation(TableServiceGrpc.getBeginTransactionMethod(), this::begin);
    routes.operation(
        TableServiceGrpc.getCommitTransactionMethod(),
        request -> {
          sessions.commit(request.getSessionId(), request.getTxId());
          return CommitTransactionResult.getDefaultInstance();
        });
    routes.command(
        TableServiceGrpc.getRollbackTransactionMethod(),
        request -> sessions.rollBack(request.getSessionId(), request.getTxId()));
  }

  private Message keepAlive(KeepAliveRequest request) {
    sessions.require(request.getSessionId());
    return KeepAliveResult.newBuilder()
        .setSessionStatus(KeepAliveResult.SessionStatus.SESSION_STATUS_READY)
        .build();
  }

  private void create(CreateTableRequest request) {
    if (request.getStoreType() == StoreType.STORE_TYPE_COLUMN) {
      throw Failure.unsupported(
          "creating a column table natively, which hashes by another function");
    }
    tree.createUnlessPresent(SchemePath.of(request.getPath()), new Table(request, release));
  }

  /** Only the query service fills existing rows with a default, so only it may state one. */
  private void alter(AlterTableRequest request) {
    request.getAddColumnsList().forEach(column -> Fields.refuse(column, "from_literal"));
    request.getAlterColumnsList().forEach(column -> Fields.refuse(column, "from_literal"));
    SchemePath path = SchemePath.of(request.getPath());
    tree.find(path, View.class)
        .ifPresentOrElse(
            view -> view.alter(request),
            () -> tree.get(path, Table.class).alter(request, Set.of()));
  }

  private void copy(CopyTablesRequest request) {
    if (request.getTablesCount() != 1 || !request.getTables(0).getOmitIndexes()) {
      throw Failure.unsupported("copying several tables, or a table with its indexes");
    }
    var item = request.getTables(0);
    tree.create(
        SchemePath.of(item.getDestinationPath()),
        new Table(tree.get(SchemePath.of(item.getSourcePath()), Table.class)));
  }

  private void rename(RenameTablesRequest request) {
    for (var item : request.getTablesList()) {
      tree.find(SchemePath.of(item.getDestinationPath()), Table.class)
          .filter(_ -> request.getTablesCount() > 1)
          .ifPresent(leaving ->
              tree.get(SchemePath.of(item.getSourcePath()), Table.class)
                  .checkTakingThePlaceOf(leaving));
    }
    tree.move(
        request.getTablesList().stream()
            .map(item ->
                new SchemeTree.Move(
                    SchemePath.of(item.getSourcePath()),
                    SchemePath.of(item.getDestinationPath()),
                    item.getReplaceDestination()))
            .toList(),
        Table.class);
  }

  private Message describe(DescribeTableRequest request) {
    Fields.refuse(
        request,
        "include_shard_key_bounds",
        "include_table_stats",
        "include_partition_stats",
        "include_shard_nodes_info");
    SchemePath path = SchemePath.of(request.getPath());
    SchemePath index = path.name().equals("indexImplTable") ? path.parent() : path;
    Optional<DescribeTableResult> implementation =
        tree.find(index.parent(), Table.class)
            .flatMap(table -> table.describeIndexTable(index.name()));
    Entry self =
        implementation.isPresent()
            ? tree.show(index.parent()).toBuilder().setName(path.name()).build()
            : tree.exists(path) ? tree.show(path) : tree.describe(path);
    // YDB describes a path that is no table with its entry, and no error.
    return implementation
        .or(() -> tree.find(path, Table.class).map(Table::describe))
        .or(() -> tree.find(path, View.class).map(View::describe))
        .orElse(DescribeTableResult.getDefaultInstance())
        .toBuilder()
        .setSelf(self)
        .mergeUnknownFields(tree.laterSettings(path))
        .build();
  }

  private void schemeQuery(ExecuteSchemeQueryRequest request) {
    if (Script.parse(request.getYqlText()).touchesRows()) {
      throw new Failure(
          IssueCode.BAD_OPERATION, "Data operations can't be performed in scheme query");
    }
    sessions.execute(request.getSessionId(), request.getYqlText(), Map.of());
  }

  private Message dataQuery(ExecuteDataQueryRequest request) {
    Fields.refuse(request.getQuery(), "id");
    if (request.getCollectStatsValue() > QueryStatsCollection.Mode.STATS_COLLECTION_NONE_VALUE) {
      Fields.refuse(request, "collect_stats");
    }
    Sessions.Answer answer =
        sessions.execute(
            request.getSessionId(),
            request.getQuery().getYqlText(),
            request.getParametersMap(),
            twin(request.getTxControl(), YdbQuery.TransactionControl.parser()));
    var result = ExecuteQueryResult.newBuilder();
    result.getTxMetaBuilder().setId(answer.transaction());
    for (ResultSet set : answer.results()) {
      result
          .addResultSetsBuilder()
          .addAllColumns(set.getColumnsList())
          .addAllRows(set.getRowsList().subList(0, Math.min(set.getRowsCount(), MAX_RESULT_ROWS)))
          .setTruncated(set.getRowsCount() > MAX_RESULT_ROWS);
    }
    return result.build();
  }

  private Message begin(BeginTransactionRequest request) {
    var result = BeginTransactionResult.newBuilder();
    result
        .getTxMetaBuilder()
        .setId(
            sessions.begin(
                request.getSessionId(),
                twin(request.getTxSettings(), YdbQuery.TransactionSettings.parser())));
    return result.build();
  }

  /** The transaction messages of the table and query services differ in name only. */
  private static <T> T twin(Message message, Parser<T> parser) {
    try {
      return parser.parseFrom(message.toByteString());
    } catch (InvalidProtocolBufferException error) {
      throw new IllegalStateException(error);
    }
  }
}
