package ptahydb.workbench.rules;

import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The feature and the rules of each RPC on rows, seeds and embeddings. */
record DataRpcs(Rpcs rpcs) {
  Optional<Rpcs.Rules> rulesOf(String rpc) {
    return Optional.ofNullable(
            switch (rpc) {
              case "TypeRows" ->
                  rpcs.offline("data.type-rows", RowRules::typeRequest, RowRules::typeReply);
              case "ReadRows" ->
                  rpcs.inSession(
                      "data.read-rows", "session_id", RowRules::readRequest, RowRules::readReply);
              case "RenderRowWrites" ->
                  rpcs.offline(
                      "data.render-writes", RowRules::writesRequest, RowRules::writesReply);
              case "ListSeedTables" ->
                  seeds(request -> request.optional(Syntax.TEXT, "schema"), SeedRules::tablesReply);
              case "ApplySeed" -> seeds(SeedRules::request, SeedRules::reply);
              case "RecordSeed" ->
                  seeds(
                      request -> SeedRules.request(request.absent("to record a seed", "seed.text")),
                      SeedRules::recordReply);
              case "ReadSeedLedger" ->
                  seeds(
                      request -> request.between(1, DataRules.MAX_ROWS, "max_entries"),
                      SeedRules::ledgerReply);
              default -> null;
            })
        .or(() -> new EmbeddingRpcs(rpcs).rulesOf(rpc));
  }

  private Rpcs.Rules seeds(Consumer<Field> request, BiConsumer<Target, Field> reply) {
    return rpcs.inSession("data.seeds", "session_id", (_, sent) -> request.accept(sent), reply);
  }
}
