package ptahydb.sandbox.operation;

import com.google.protobuf.Message;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ptahydb.sandbox.core.Fields;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.yql.Clause;
import ptahydb.sandbox.yql.Statement;
import tech.ydb.proto.table.YdbTable.AlterTableRequest;
import tech.ydb.proto.table.YdbTable.TableIndex;

/**
 * What the scheme shard needs to know of a change before it lets it run.
 *
 * @param path what it changes, or the database where no build can be in its way
 * @param build the index that it builds; one with no name for a column filled with its default
 */
public record SchemeChange(
    String statement, boolean inQuery, SchemePath path, Optional<TableIndex> build) {

  private static final Pattern CHANGING_METHOD =
      Pattern.compile("(Create|Alter|Drop|Rename|Copy|Make|Remove|Modify)(?!Session).+");

  public static SchemeChange of(Statement statement, String query) {
    return switch (statement) {
      case Statement.AlterTable alter ->
          new SchemeChange(
              query,
              true,
              alter.path(),
              alter.clauses().stream().flatMap(SchemeChange::build).findFirst());
      case Statement.DropTable drop -> new SchemeChange(query, true, drop.path(), Optional.empty());
      default -> new SchemeChange(query, true, SchemePath.DATABASE, Optional.empty());
    };
  }

  /** Empty for a call that changes no scheme object itself. */
  public static Optional<SchemeChange> of(String method, Message request) {
    if (!CHANGING_METHOD.matcher(method).matches()) {
      return Optional.empty();
    }
    SchemePath path =
        request.getDescriptorForType().findFieldByName("path") == null
            ? SchemePath.DATABASE
            : SchemePath.DATABASE.resolve((String) Fields.get(request, "path"));
    Optional<TableIndex> index =
        request instanceof AlterTableRequest alter
            ? alter.getAddIndexesList().stream().findFirst()
            : Optional.empty();
    return Optional.of(new SchemeChange(method + " " + path, false, path, index));
  }

  private static Stream<TableIndex> build(Clause clause) {
    return switch (clause) {
      case Clause.AddIndex add -> Stream.of(add.index());
      case Clause.AddColumn column ->
          column.defaultValue().map(_ -> TableIndex.getDefaultInstance()).stream();
      default -> Stream.empty();
    };
  }
}
