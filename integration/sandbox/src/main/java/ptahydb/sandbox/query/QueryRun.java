package ptahydb.sandbox.query;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.ABORTED;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.INTERNAL_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.PRECONDITION_FAILED;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SCHEME_ERROR;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.IssueCode;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.operation.SchemeChange;
import ptahydb.sandbox.operation.SchemeShard;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.table.Row;
import ptahydb.sandbox.value.Wire;
import ptahydb.sandbox.value.YqlType;
import ptahydb.sandbox.yql.Expr;
import ptahydb.sandbox.yql.FollowerStatement;
import ptahydb.sandbox.yql.ObjectStatement;
import ptahydb.sandbox.yql.Script;
import ptahydb.sandbox.yql.Select;
import ptahydb.sandbox.yql.Statement;
import tech.ydb.proto.ValueProtos.ResultSet;
import tech.ydb.proto.ValueProtos.TypedValue;
import tech.ydb.proto.YdbIssueMessage.IssueMessage;

/**
 * One query: its data statements run in order, and its scheme statements once all have compiled.
 */
final class QueryRun {
  private final SchemeTree tree;
  private final Release release;
  private final Expressions expressions;
  private final Selects selects;
  private final Writes writes;
  private final AccessStatements access;
  private final TableStatements tableStatements;
  private final TopicStatements topicStatements;
  private final FollowerStatements followers;
  private final List<ResultSet> results = new ArrayList<>();
  private final List<Runnable> schemeChanges = new ArrayList<>();

  QueryRun(Release release, H2 h2, Tables tables, Map<String, TypedValue> parameters, Instant now) {
    tree = tables.tree();
    this.release = release;
    var typing = new Typing(h2);
    expressions =
        new Expressions(
            h2, typing, new Functions(h2, typing, release, now), parameters, this::select);
    access = new AccessStatements(tables.tree(), release);
    selects = new Selects(h2, expressions, tables);
    writes = new Writes(release, h2, typing, expressions, selects, tables);
    tableStatements = new TableStatements(tables.tree(), release, expressions);
    followers = new FollowerStatements(tables.tree(), release, expressions);
    topicStatements = new TopicStatements(tables.tree(), release, expressions);
  }

  List<ResultSet> run(Script script, SchemeShard shard) {
    for (Statement.Located each : script.statements()) {
      try {
        int earlier = schemeChanges.size();
        run(each.statement(), each.at());
        schemeChanges
            .subList(earlier, schemeChanges.size())
            .replaceAll(change ->
                () -> shard.run(SchemeChange.of(each.statement(), script.text()), change));
      } catch (Failure failure) {
        throw arisesInExecution(failure)
            ? failure.within(IssueCode.EXECUTION, "Execution")
            : failure.at(each.at()).within(IssueCode.TYPE_ANNOTATION, "Type annotation");
      }
    }
    try {
      schemeChanges.forEach(Runnable::run);
    } catch (Failure failure) {
      throw failure.status() == SCHEME_ERROR
          ? failure.within(
              IssueCode.QUERY_INVALIDATED,
              "Query invalidated on scheme/internal error during Scheme execution")
          : failure;
    }
    return results;
  }

  private static boolean arisesInExecution(Failure failure) {
    return Set.of(ABORTED, PRECONDITION_FAILED, INTERNAL_ERROR).contains(failure.status())
        && failure.issue().getIssueCode() != IssueCode.UNMET_PRECONDITION.number();
  }

  private void run(Statement statement, IssueMessage.Position at) {
    switch (statement) {
      case Statement.Declare(String name, YqlType type) -> expressions.declare(name, type);
      case Statement.Define(String name, Expr value) -> expressions.define(name, value);
      case Statement.Read(Select select, boolean discard) -> {
        Term.Selection rows = select(select);
        if (!discard) {
          results.add(resultSet(rows));
        }
      }
      case Statement.WriteValues write -> writes.values(write);
      case Statement.WriteSelected write ->
          writes.selected(write.mode(), write.table(), write.columns(), write.rows());
      case Statement.WriteMatching write -> writes.matching(write, at);
      case Statement.ChangeAccess(var change) -> schemeChanges.add(() -> access.run(change));
      case Statement.CreateTable create -> schemeChanges.add(tableStatements.create(create));
      case Statement.AlterTable alter -> schemeChanges.add(tableStatements.alter(alter, at));
      case Statement.DropTable drop -> schemeChanges.add(tableStatements.drop(drop));
      case Statement.AlterSequence alter -> schemeChanges.add(tableStatements.alterSequence(alter));
      case Statement.CreateView create -> schemeChanges.add(View.create(tree, selects, create));
      case Statement.DropView drop -> schemeChanges.add(View.drop(tree, drop));
      case Statement.OnObject(ObjectStatement on) ->
          schemeChanges.add(keeper(on.kind()).compile(on, expressions));
      case Statement.OnFollower(FollowerStatement on) -> schemeChanges.add(followers.compile(on));
      case Statement.CreateTopic create -> schemeChanges.add(topicStatements.create(create));
      case Statement.AlterTopic alter -> schemeChanges.add(topicStatements.alter(alter));
      case Statement.DropTopic drop -> schemeChanges.add(topicStatements.drop(drop));
    }
  }

  private ObjectKeeper<?> keeper(ObjectStatement.Kind kind) {
    return switch (kind) {
      case SECRET -> new Secrets(tree, release);
      case EXTERNAL_DATA_SOURCE -> new DataSources(tree, release);
      case EXTERNAL_TABLE -> new ExternalTables(tree, release);
      case RESOURCE_POOL -> new ResourcePools(tree, release);
      case RESOURCE_POOL_CLASSIFIER -> new Classifiers(tree, release);
      case STREAMING_QUERY -> new StreamingQueries(tree, release);
    };
  }

  private Term.Selection select(Select select) {
    return selects.run(selects.plan(select));
  }

  private static ResultSet resultSet(Term.Selection selection) {
    var set = ResultSet.newBuilder();
    selection
        .columns()
        .forEach((name, type) -> set.addColumnsBuilder().setName(name).setType(Wire.type(type)));
    for (Row row : selection.rows()) {
      var values = set.addRowsBuilder();
      selection
          .columns()
          .forEach((name, type) -> values.addItems(Wire.encode(type, row.get(name))));
    }
    return set.build();
  }
}
