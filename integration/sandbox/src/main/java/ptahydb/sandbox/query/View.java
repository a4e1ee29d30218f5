package ptahydb.sandbox.query;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;

import java.util.Map;
import java.util.TreeMap;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.scheme.SchemeObject;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.scheme.UserAttributes;
import ptahydb.sandbox.yql.Select;
import ptahydb.sandbox.yql.Statement;
import tech.ydb.proto.scheme.SchemeOperationProtos.Entry;
import tech.ydb.proto.table.YdbTable.AlterTableRequest;
import tech.ydb.proto.table.YdbTable.DescribeTableResult;

/** A stored query. Nothing keeps the tables that it reads from being dropped. */
public final class View implements SchemeObject {

  private final Statement.CreateView definition;
  private Map<String, String> attributes = Map.of();

  private View(Statement.CreateView definition) {
    this.definition = definition;
  }

  /** Compiles the query, and gives the change that stores it. */
  static Runnable create(SchemeTree tree, Selects selects, Statement.CreateView create) {
    Failure.refuseIf(
        !create.invoker(), GENERIC_ERROR, "SECURITY_INVOKER option must be explicitly enabled");
    var _ = selects.plan(create.query());
    return () -> {
      if (!create.ifAbsent() || tree.find(create.path(), View.class).isEmpty()) {
        tree.create(create.path(), new View(create));
      }
    };
  }

  static Runnable drop(SchemeTree tree, Statement.DropView drop) {
    return () -> {
      if (!drop.ifPresent() || tree.exists(drop.path())) {
        tree.drop(drop.path(), View.class);
      }
    };
  }

  @Override
  public Entry.Type entryType() {
    return Entry.Type.VIEW;
  }

  Select query() {
    return definition.query();
  }

  public String text() {
    return definition.text();
  }

  /** All that the table service says of a view beside its entry. */
  public DescribeTableResult describe() {
    return DescribeTableResult.newBuilder().putAllAttributes(attributes).build();
  }

  public void alter(AlterTableRequest request) {
    Failure.refuseIf(
        request.toBuilder()
                .clearSessionId()
                .clearPath()
                .clearOperationParams()
                .clearAlterAttributes()
                .build()
                .getSerializedSize()
            > 0,
        GENERIC_ERROR,
        "The table service changes only the attributes of a view");
    attributes = UserAttributes.altered(attributes, request.getAlterAttributesMap());
  }

  @Override
  public String contents() {
    return text() + " " + new TreeMap<>(attributes);
  }
}
