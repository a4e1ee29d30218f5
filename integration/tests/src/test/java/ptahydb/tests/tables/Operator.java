package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Parser;
import com.google.protobuf.TextFormat;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import ptahydb.sandbox.Sandbox;
import ptahydb.wire.ydb.table.DescribeTableResult;
import tech.ydb.proto.OperationProtos.Operation;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.ValueProtos;
import tech.ydb.proto.query.YdbQuery;
import tech.ydb.proto.query.v1.QueryServiceGrpc;
import tech.ydb.proto.scheme.SchemeOperationProtos;
import tech.ydb.proto.scheme.v1.SchemeServiceGrpc;
import tech.ydb.proto.table.YdbTable;
import tech.ydb.proto.table.v1.TableServiceGrpc;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Someone with a client of their own: writes to and reads a sandbox without the provider. */
public final class Operator implements AutoCloseable {
  private static final JsonMapper JSON = new JsonMapper();
  private static final String ROOT = "/local/";

  private final Sandbox sandbox;
  private final ManagedChannel channel;
  private final QueryServiceGrpc.QueryServiceBlockingStub queries;
  private final SchemeServiceGrpc.SchemeServiceBlockingStub scheme;
  private final String session;

  public Operator(Sandbox sandbox) {
    this.sandbox = sandbox;
    channel =
        Grpc.newChannelBuilderForAddress(
                "127.0.0.1", sandbox.port(), InsecureChannelCredentials.create())
            .build();
    queries = QueryServiceGrpc.newBlockingStub(channel);
    scheme = SchemeServiceGrpc.newBlockingStub(channel);
    session =
        queries.createSession(YdbQuery.CreateSessionRequest.getDefaultInstance()).getSessionId();
  }

  /** Runs a query that must succeed, and returns its rows, each as its values between spaces. */
  public List<String> run(String yql) {
    var request =
        YdbQuery.ExecuteQueryRequest.newBuilder()
            .setSessionId(session)
            .setExecMode(YdbQuery.ExecMode.EXEC_MODE_EXECUTE);
    request.getQueryContentBuilder().setText(yql);
    List<String> rows = new ArrayList<>();
    queries
        .executeQuery(request.build())
        .forEachRemaining(part -> {
          if (part.getStatus() != StatusCode.SUCCESS) {
            throw new AssertionError("the sandbox refused " + yql + "\n" + part.getIssuesList());
          }
          part.getResultSet()
              .getRowsList()
              .forEach(row ->
                  rows.add(
                      row.getItemsList().stream()
                          .map(Operator::text)
                          .collect(Collectors.joining(" "))));
        });
    return rows;
  }

  /** Runs the statements of a migration file one by one, as YDB needs. */
  public void runEach(List<String> texts) {
    for (String statement : String.join("\n", texts).split("(?m)(?<=;)$", -1)) {
      if (!statement.replaceAll("(?m)^--.*", "").isBlank()) {
        run(statement);
      }
    }
  }

  /** The paths of all tables outside the directories whose names start with a dot. */
  public List<String> tables() {
    return tablesIn("");
  }

  private List<String> tablesIn(String directory) {
    var request =
        SchemeOperationProtos.ListDirectoryRequest.newBuilder().setPath(ROOT + directory).build();
    List<String> tables = new ArrayList<>();
    for (var child :
        result(
                scheme.listDirectory(request).getOperation(),
                SchemeOperationProtos.ListDirectoryResult.parser())
            .getChildrenList()) {
      switch (child.getType()) {
        case TABLE, COLUMN_TABLE -> tables.add(directory + child.getName());
        case DIRECTORY -> {
          if (!child.getName().startsWith(".")) {
            tables.addAll(tablesIn(directory + child.getName() + "/"));
          }
        }
        default -> {}
      }
    }
    return tables;
  }

  public DescribeTableResult describe(String table) {
    var request = YdbTable.DescribeTableRequest.newBuilder().setPath(ROOT + table).build();
    return result(
        tableService().describeTable(request).getOperation(), DescribeTableResult.parser());
  }

  /** What the monitoring endpoint says of a column table. */
  public JsonNode page(String table) {
    try (InputStream page =
        sandbox
            .monitoring()
            .resolve("/viewer/json/describe?path=" + ROOT + table)
            .toURL()
            .openStream()) {
      return JSON.readTree(page).at("/PathDescription/ColumnTableDescription");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Makes a change that YQL cannot say, given as the text of a native request. */
  public void alter(String table, String fields) throws IOException {
    var request =
        TextFormat.parse(fields, YdbTable.AlterTableRequest.class).toBuilder()
            .setPath(ROOT + table)
            .build();
    assertThat(tableService().alterTable(request).getOperation().getStatus())
        .isEqualTo(StatusCode.SUCCESS);
  }

  /** What is granted on any object itself, each as a subject and a permission. */
  public List<String> grants(String path) {
    return describe(path).getSelf().getPermissionsList().stream()
        .flatMap(held ->
            held.getPermissionNamesList().stream().map(name -> held.getSubject() + " " + name))
        .toList();
  }

  public void grant(String table, String subject, String permission) {
    var request = SchemeOperationProtos.ModifyPermissionsRequest.newBuilder().setPath(ROOT + table);
    request
        .addActionsBuilder()
        .getGrantBuilder()
        .setSubject(subject)
        .addPermissionNames(permission);
    assertThat(scheme.modifyPermissions(request.build()).getOperation().getStatus())
        .isEqualTo(StatusCode.SUCCESS);
  }

  /** Takes every grant off a table, and gives it another owner. */
  void handOver(String table, String owner) {
    var request = SchemeOperationProtos.ModifyPermissionsRequest.newBuilder().setPath(ROOT + table);
    request.setClearPermissions(true).addActionsBuilder().setChangeOwner(owner);
    assertThat(scheme.modifyPermissions(request.build()).getOperation().getStatus())
        .isEqualTo(StatusCode.SUCCESS);
  }

  public static String text(ValueProtos.Value value) {
    return switch (value.getValueCase()) {
      case NULL_FLAG_VALUE -> "NULL";
      case BYTES_VALUE -> value.getBytesValue().toStringUtf8();
      default -> value.getAllFields().values().iterator().next().toString();
    };
  }

  @Override
  public void close() {
    channel.shutdownNow();
  }

  private TableServiceGrpc.TableServiceBlockingStub tableService() {
    return TableServiceGrpc.newBlockingStub(channel);
  }

  private static <T> T result(Operation operation, Parser<T> parser) {
    assertThat(operation.getStatus())
        .as("%s", operation.getIssuesList())
        .isEqualTo(StatusCode.SUCCESS);
    try {
      return parser.parseFrom(operation.getResult().getValue());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
