package ptahydb.workbench.rules;

import java.util.function.BiConsumer;
import java.util.function.Function;
import ptahydb.wire.Description;

/** The feature and the rules of each RPC that a negotiated description allows. */
record Rpcs(Description description, Sessions sessions) {

  /** How a request names its target, and the rules of the request and of the reply. */
  record Rules(
      Function<Field, Target> target,
      BiConsumer<Target, Field> request,
      BiConsumer<Target, Field> reply) {}

  Rules rulesOf(String rpc) {
    return switch (rpc) {
      case "ResolveDatabaseContext" ->
          offline(
              "database.context",
              (_, request) -> request.all(Syntax.NOT_BLANK, "address"),
              sessions::resolved);
      case "Open" ->
          new Rules(
              request -> Target.namedBy(request, description), sessions::opening, sessions::opened);
      case "Inspect" ->
          inSession(
              "schema.inspect",
              "session_id",
              (_, request) -> InspectionRules.request(request),
              (target, schema) -> sessions.inspected(target.message(), schema, description));
      case "Execute" ->
          inSession("units.execute", "session_id", ExecutionRules::request, ExecutionRules::reply);
      case "TryLock" -> lock(LockRules::tryReply);
      case "CheckLock" -> lock(LockRules::checkReply);
      case "ReleaseLock" -> lock(LockRules::releaseReply);
      case "NormalizeValues" ->
          offline("values.normalize", ValueRules::normalizeRequest, sessions::normalized);
      case "ConvertValues" ->
          offline("values.convert", ValueRules::convertRequest, ValueRules::convertReply);
      case "ReportValues" ->
          offline("models.report-counts", ReportRules::request, ReportRules::reply);
      case "DecodeSource" ->
          offline("source.decode", SourceRequestRules::check, SourceReplyRules::check);
      case "EncodeSource" -> offline("source.encode", EncodeRules::request, EncodeRules::reply);
      case "ReadSQLSchema" ->
          offline(
              "schema.read-sql",
              SqlSchemaRules::request,
              (target, reply) -> new SqlSchemaRules(target).reply(reply));
      case "CompareModels" ->
          offline(
              "models.compare",
              (target, _) -> new ComparisonRules(target).request(),
              (target, reply) -> new ComparisonRules(target).reply(reply));
      case "PlanFeatures" ->
          offline("models.plan", PlanningRequestRules::features, PlanningReplyRules::features);
      case "PlanDeclarations" ->
          offline(
              "schema.declarations",
              PlanningRequestRules::declarations,
              PlanningReplyRules::declarations);
      case "ReverseChanges" ->
          offline("models.reverse", ReversalRules::request, ReversalRules::reply);
      case "Render" -> offline("schema.render", RenderRules::request, RenderRules::reply);
      case "DescribeExecutionInputs" ->
          offline("units.sensitive-inputs", ExecutionRules::units, ExecutionRules::inputsReply);
      case "ValidateSchema" ->
          offline(
              "schema.validate",
              PreparationRules::validateRequest,
              (_, reply) -> PreparationRules.validateReply(reply));
      case "PrepareTables" ->
          offline(
              "schema.prepare-tables",
              PreparationRules::prepareRequest,
              PreparationRules::prepareReply);
      case "ProjectTableCreations" ->
          offline(
              "schema.project-table-creations",
              PreparationRules::projectRequest,
              PreparationRules::projectReply);
      case "PrepareCommonObjects" ->
          offline(
              "schema.common-objects",
              CommonObjectRules::prepareRequest,
              CommonObjectRules::prepareReply);
      case "CompareViewQueries" ->
          offline(
              "schema.view-query-equivalence",
              CommonObjectRules::queriesRequest,
              CommonObjectRules::queriesReply);
      case "CompareColumns" ->
          offline("schema.columns", ColumnRules::compareRequest, ColumnRules::compareReply);
      case "ReadColumnDefaults" ->
          offline(
              "schema.columns",
              (_, request) -> ColumnRules.defaultsRequest(request),
              ColumnRules::defaultsReply);
      case "ProvisionDevDatabase",
          "ReleaseDevDatabase",
          "ListDevObjects",
          "CleanDevDatabase",
          "GuardReplay" ->
          new DevRules(this).rulesOf(rpc);
      case "AnalyzeSQL" -> offline("sql.analyze", (_, _) -> {}, SqlTextRules::analysis);
      case "ScanSQL" -> offline("sql.scan", (_, _) -> {}, SqlTextRules::scan);
      case "SplitLintStatements" ->
          offline("lint.migrations", LintRules::splitRequest, LintRules::splitReply);
      case "AnnotateLintStatements" ->
          offline("lint.migrations", LintRules::annotateRequest, LintRules::annotateReply);
      case "CheckLintMigrations" ->
          offline("lint.migrations", LintRules::checkRequest, LintRules::checkReply);
      default ->
          new DataRpcs(this).rulesOf(rpc).orElseGet(() -> new MigrationRpcs(this).rulesOf(rpc));
    };
  }

  Rules offline(
      String feature, BiConsumer<Target, Field> request, BiConsumer<Target, Field> reply) {
    return new Rules(sent -> offering(feature, Target.namedBy(sent, description)), request, reply);
  }

  Rules inSession(
      String feature,
      String sessionPath,
      BiConsumer<Target, Field> request,
      BiConsumer<Target, Field> reply) {
    return new Rules(
        sent -> offering(feature, sessions.target(sent, sessionPath, description)), request, reply);
  }

  private Rules lock(BiConsumer<Target, Field> reply) {
    return inSession(
        "sessions.locks", "scope.session_id", (_, request) -> LockRules.request(request), reply);
  }

  private static Target offering(String feature, Target target) {
    target.message().must(target.offers(feature), "needs " + feature);
    return target;
  }
}
