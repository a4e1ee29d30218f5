package ptahydb.workbench.rules;

import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The feature and the rules of each RPC that running migrations needs. */
record MigrationRpcs(Rpcs rpcs) {
  private static final String TRANSACTIONS = "sessions.transactions";
  private static final String HISTORY = "sessions.history";
  private static final String METADATA = "sessions.migration-metadata";
  private static final String REPEATABLES = "sessions.repeatable-record";
  private static final String STATEMENTS = "sessions.statements";

  Rpcs.Rules rulesOf(String rpc) {
    return switch (rpc) {
      case "SplitMigration" ->
          rpcs.offline(
              "units.migration-split", (_, request) -> request.present("body"), SplitRules::reply);
      case "BeginTransaction" ->
          direct(TRANSACTIONS, TransactionRules::beginRequest, TransactionRules::beginReply);
      case "FinishTransaction" ->
          direct(TRANSACTIONS, TransactionRules::finishRequest, TransactionRules::finishReply);
      case "ReadHistory" -> store(HISTORY, HistoryRules::readRequest, HistoryRules::readReply);
      case "PrepareHistory" ->
          store(HISTORY, HistoryRules::prepareRequest, HistoryRules::writeReply);
      case "MutateHistory" -> store(HISTORY, HistoryRules::mutateRequest, HistoryRules::writeReply);
      case "PrepareMetadata" -> store(METADATA, MetadataRules::request, MetadataRules::writeReply);
      case "MutateMetadata" ->
          rpcs.inSession(
              METADATA,
              "scope.session_id",
              MetadataRules::mutateRequest,
              MetadataRules::writeReply);
      case "LookupMetadataTag" ->
          store(METADATA, MetadataRules::lookupRequest, MetadataRules::lookupReply);
      case "OpenMetadataRead", "CloseMetadataRead" ->
          store(
              METADATA,
              MetadataRules::readerRequest,
              (target, reply) -> MetadataRules.readerReply(reply, target.message()));
      case "ReadMetadataPage" ->
          rpcs.inSession(
              METADATA,
              "reader.scope.session_id",
              (_, request) -> MetadataRules.pageRequest(request),
              MetadataRules::pageReply);
      case "ReadRepeatables" ->
          store(REPEATABLES, RepeatableRules::readRequest, RepeatableRules::readReply);
      case "PrepareRepeatables" ->
          store(REPEATABLES, RepeatableRules::prepareRequest, RepeatableRules::writeReply);
      case "ReadRepeatableBody" ->
          store(REPEATABLES, RepeatableRules::bodyRequest, RepeatableRules::bodyReply);
      case "MutateRepeatable" ->
          store(REPEATABLES, RepeatableRules::mutateRequest, RepeatableRules::writeReply);
      case "RunStatement" ->
          rpcs.inSession(
              STATEMENTS, "session_id", StatementRules::runRequest, StatementRules::runReply);
      case "ReadStatementRows" ->
          direct(STATEMENTS, StatementRules::pageRequest, StatementRules::pageReply);
      case "CloseStatement" -> direct(STATEMENTS, StatementRules::closeRequest, (_, _) -> {});
      default -> throw new ContractViolation(rpc + " has no rules in the workbench");
    };
  }

  private Rpcs.Rules direct(
      String feature, Consumer<Field> request, BiConsumer<Target, Field> reply) {
    return rpcs.inSession(feature, "session_id", (_, sent) -> request.accept(sent), reply);
  }

  private Rpcs.Rules store(
      String feature, Consumer<Field> request, BiConsumer<Target, Field> reply) {
    return rpcs.inSession(feature, "scope.session_id", (_, sent) -> request.accept(sent), reply);
  }
}
