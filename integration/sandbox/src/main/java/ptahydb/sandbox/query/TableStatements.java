package ptahydb.sandbox.query;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.UNSUPPORTED;

import com.google.protobuf.Empty;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Flag;
import ptahydb.sandbox.core.IssueCode;
import ptahydb.sandbox.core.Line;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.table.LocalIndex;
import ptahydb.sandbox.table.Sequences;
import ptahydb.sandbox.table.Table;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.value.Wire;
import ptahydb.sandbox.value.YqlType;
import ptahydb.sandbox.yql.Clause;
import ptahydb.sandbox.yql.Expr;
import ptahydb.sandbox.yql.Setting;
import ptahydb.sandbox.yql.Statement;
import tech.ydb.proto.ValueProtos.TypedValue;
import tech.ydb.proto.YdbIssueMessage.IssueMessage;
import tech.ydb.proto.table.YdbTable.AlterTableRequest;
import tech.ydb.proto.table.YdbTable.ColumnFamily;
import tech.ydb.proto.table.YdbTable.ColumnMeta;
import tech.ydb.proto.table.YdbTable.CreateTableRequest;
import tech.ydb.proto.table.YdbTable.DescribeTableResult;
import tech.ydb.proto.table.YdbTable.DescribeTableResultOrBuilder;
import tech.ydb.proto.table.YdbTable.StoreType;
import tech.ydb.proto.table.YdbTable.TableIndex;

/**
 * Compiles statements on tables into native requests, to be run later: YDB compiles a whole query
 * against the scheme as it stood before, so a statement cannot name a column an earlier one adds.
 */
final class TableStatements {
  private final SchemeTree tree;
  private final Release release;
  private final Expressions expressions;
  private final Map<SchemePath, DescribeTableResult> createdByThisQuery = new HashMap<>();

  TableStatements(SchemeTree tree, Release release, Expressions expressions) {
    this.tree = tree;
    this.release = release;
    this.expressions = expressions;
  }

  Runnable create(Statement.CreateTable statement) {
    var request = CreateTableRequest.newBuilder();
    List<Setting> settings = new ArrayList<>();
    List<LocalIndex> localIndexes = new ArrayList<>();
    for (Clause clause : statement.clauses()) {
      switch (clause) {
        case Clause.AddColumn column -> request.addColumns(column(column));
        case Clause.AddIndex(TableIndex index) -> request.addIndexes(index);
        case Clause.AddLocalIndex(LocalIndex index) -> localIndexes.add(index);
        case Clause.HashKey(List<String> key) ->
            request.getPartitioningSettingsBuilder().addAllPartitionBy(key);
        case Clause.SetFamily family -> request.addColumnFamilies(family(family));
        case Clause.SetSettings(List<Setting> stated) -> settings.addAll(stated);
        case Clause.PrimaryKey(List<String> key) -> {
          Failure.refuseIf(
              request.getPrimaryKeyCount() > 0,
              GENERIC_ERROR,
              "PRIMARY KEY statement must be specified only once");
          request.addAllPrimaryKey(key);
        }
        default -> throw new IllegalStateException("CREATE TABLE has no " + clause);
      }
    }
    Failure.refuseIf(
        request.getPrimaryKeyCount() == 0,
        GENERIC_ERROR,
        "Primary key is required for ydb tables.");
    var known =
        DescribeTableResult.newBuilder()
            .addAllColumns(request.getColumnsList())
            .addAllPrimaryKey(request.getPrimaryKeyList());
    request.getIndexesList().forEach(index -> known.addIndexesBuilder().setName(index.getName()));
    request.getPrimaryKeyList().forEach(name -> typeOf(known, name));
    request.getIndexesList().forEach(index -> requireColumns(known, index));
    values(settings).forEach(value -> TableOptions.initial(value, request));
    createdByThisQuery.putIfAbsent(statement.path(), known.build());
    return () -> {
      if (!statement.ifAbsent() || tree.find(statement.path(), Table.class).isEmpty()) {
        var table = new Table(request.build(), release);
        localIndexes.forEach(table::addLocalIndex);
        new DataSources(tree, release).requireThoseOf(table.ttl());
        tree.create(statement.path(), table);
      }
    };
  }

  Runnable drop(Statement.DropTable statement) {
    if (!statement.ifPresent()) {
      known(statement.path());
    }
    return () -> {
      if (!statement.ifPresent() || tree.exists(statement.path())) {
        tree.drop(statement.path(), Table.class);
      }
    };
  }

  Runnable alterSequence(Statement.AlterSequence statement) {
    SchemePath path = statement.path();
    return () ->
        tree.get(path.parent(), Table.class)
            .alterSequence(path.name(), statement.options(), statement.restart());
  }

  Runnable alter(Statement.AlterTable statement, IssueMessage.Position at) {
    SchemePath path = statement.path();
    DescribeTableResult known = known(path);
    var request = AlterTableRequest.newBuilder();
    Set<String> droppedDefaults = new HashSet<>();
    if (statement.clauses().size() == 1) {
      if (statement.clauses().getFirst() instanceof Clause.Rename(SchemePath to)) {
        if (known.getStoreType() == StoreType.STORE_TYPE_COLUMN) {
          throw Failure.unsupported("renaming a column table");
        }
        return () -> tree.move(List.of(new SchemeTree.Move(path, to, false)), Table.class);
      }
      if (statement.clauses().getFirst()
          instanceof Clause.AddChangefeed(String name, List<Setting> settings)) {
        return new ChangefeedStatements(tree, release).add(path, name, values(settings));
      }
      if (statement.clauses().getFirst() instanceof Clause.DropChangefeed(String name)) {
        return () -> new ChangefeedStatements(tree, release).drop(path, name);
      }
      if (statement.clauses().getFirst() instanceof Clause.AddLocalIndex(LocalIndex index)) {
        return () -> tree.get(path, Table.class).addLocalIndex(index);
      }
      if (statement.clauses().getFirst()
          instanceof Clause.AlterIndex(String name, List<Setting> settings)) {
        values(settings).forEach(value -> TableOptions.common(value, request));
        return () -> tree.get(path, Table.class).alterIndex(name, request.build());
      }
    }
    statement.clauses().forEach(clause -> add(clause, known, request, droppedDefaults));
    return () -> {
      if (release.line() == Line.V25_1
          && request.getAddIndexesList().stream().anyMatch(TableIndex::hasGlobalUniqueIndex)) {
        throw new Failure(GENERIC_ERROR, "Unknown index type: syncGlobalUnique")
            .at(at)
            .within(IssueCode.EXECUTION, "Execution");
      }
      new DataSources(tree, release).requireThoseOf(request.getSetTtlSettings());
      tree.get(path, Table.class).alter(request.build(), droppedDefaults);
    };
  }

  private void add(
      Clause clause,
      DescribeTableResult known,
      AlterTableRequest.Builder request,
      Set<String> droppedDefaults) {
    switch (clause) {
      case Clause.AddColumn column -> {
        Failure.refuseIf(
            Table.types(known.getColumnsList()).containsKey(column.name()),
            GENERIC_ERROR,
            "Column: \"" + column.name() + "\" already exists");
        request.addAddColumns(column(column));
      }
      case Clause.DropColumn(String name) -> {
        typeOf(known, name);
        Failure.refuseIf(
            known.getPrimaryKeyList().contains(name),
            GENERIC_ERROR,
            "Column: \"" + name + "\" is a key column. Key column drop is not supported");
        request.addDropColumns(name);
      }
      case Clause.AlterColumn(ColumnMeta change) -> {
        typeOf(known, change.getName());
        request.addAlterColumns(change);
      }
      case Clause.SetDefault(String name, Optional<Expr> value) -> {
        YqlType type = typeOf(known, name);
        Failure.refuseIf(
            !release.has(Flag.SET_DROP_DEFAULT),
            GENERIC_ERROR,
            "Set/drop default value is not enabled");
        value.ifPresentOrElse(
            expr ->
                request
                    .addAlterColumnsBuilder()
                    .setName(name)
                    .setFromLiteral(literal(name, type, expr)),
            () -> droppedDefaults.add(name));
      }
      case Clause.AddIndex(TableIndex index) -> {
        requireColumns(known, index);
        request.addAddIndexes(index);
      }
      case Clause.DropIndex(String name) -> {
        Failure.refuseIf(
            known.getStoreType() != StoreType.STORE_TYPE_COLUMN
                && known.getIndexesList().stream().noneMatch(index -> index.getName().equals(name)),
            GENERIC_ERROR,
            "Index: \"" + name + "\" does not exist");
        request.addDropIndexes(name);
      }
      case Clause.RenameIndex(String from, String to) ->
          request.addRenameIndexesBuilder().setSourceName(from).setDestinationName(to);
      case Clause.SetFamily family -> request.addAlterColumnFamilies(family(family));
      case Clause.SetSettings(List<Setting> settings) ->
          values(settings).forEach(value -> TableOptions.alterable(value, request));
      case Clause.ResetTtl _ -> request.setDropTtlSettings(Empty.getDefaultInstance());
      case Clause.AddChangefeed _, Clause.DropChangefeed _ ->
          throw new Failure(
              UNSUPPORTED, "Only one changefeed can be added or removed by one operation");
      case Clause.AddLocalIndex _ ->
          throw Failure.unsupported("a local index beside another action");
      case Clause.Rename _, Clause.AlterIndex _, Clause.PrimaryKey _, Clause.HashKey _ ->
          throw new Failure(
              GENERIC_ERROR,
              "RENAME TO and ALTER INDEX can not be used together with another table action");
    }
  }

  private ColumnMeta column(Clause.AddColumn declared) {
    var column =
        ColumnMeta.newBuilder()
            .setName(declared.name())
            .setType(Wire.type(declared.type()))
            .setFamily(declared.family());
    if (declared.serial()) {
      Failure.refuseIf(
          declared.defaultValue().isPresent(),
          GENERIC_ERROR,
          "Default setting for " + declared.name() + " column is already set");
      column.setFromSequence(Sequences.serial(declared.name(), (Primitive) declared.type()));
    }
    declared
        .defaultValue()
        .ifPresent(
            value -> column.setFromLiteral(literal(declared.name(), declared.type(), value)));
    return column.build();
  }

  /** YQL stores a default under the bare type, also for a nullable column. */
  private TypedValue literal(String column, YqlType type, Expr expr) {
    if (!(expr instanceof Expr.Literal)) {
      throw new Failure(GENERIC_ERROR, "Unsupported type of literal for the default of " + column)
          .at(expr.at());
    }
    return expressions
        .value(expr, type.required())
        .map(value -> Wire.typed(type.required(), value))
        .orElseThrow(() ->
            new Failure(
                    GENERIC_ERROR,
                    "Default expr " + column + " type mismatch, expected: " + type.required())
                .at(expr.at()));
  }

  private ColumnFamily family(Clause.SetFamily family) {
    return TableOptions.family(family.name(), values(family.settings()), release);
  }

  private List<SettingValue> values(List<Setting> settings) {
    return settings.stream().map(setting -> new SettingValue(setting, expressions)).toList();
  }

  private DescribeTableResult known(SchemePath path) {
    DescribeTableResult created = createdByThisQuery.get(path);
    return created != null ? created : Tables.find(tree, path).describe();
  }

  private static void requireColumns(DescribeTableResultOrBuilder table, TableIndex index) {
    index.getIndexColumnsList().forEach(name -> typeOf(table, name));
    index.getDataColumnsList().forEach(name -> typeOf(table, name));
  }

  private static YqlType typeOf(DescribeTableResultOrBuilder table, String column) {
    return Optional.ofNullable(Table.types(table.getColumnsList()).get(column))
        .orElseThrow(() -> new Failure(GENERIC_ERROR, "Column: \"" + column + "\" does not exist"));
  }
}
