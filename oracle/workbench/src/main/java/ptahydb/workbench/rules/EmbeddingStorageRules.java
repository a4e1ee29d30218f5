package ptahydb.workbench.rules;

import ptahydb.wire.DropEmbeddingGenerationRequest;
import ptahydb.wire.EmbeddingTarget;
import ptahydb.wire.EmbeddingWriteResult;

/** The specification of a generation, and the calls on its storage. */
final class EmbeddingStorageRules {
  private static final int MAX_DIMENSION = 65_536;

  private EmbeddingStorageRules() {}

  static void source(Field source) {
    DataRules.table(EmbeddingStateRules.wellFormed(source).at("table"));
    source.present("key_fields", "input_fields").names("key_fields", Syntax.TEXT);
    source.names("input_fields", Syntax.TEXT);
  }

  static void spec(Field request) {
    Field spec = EmbeddingStateRules.wellFormed(request.at("spec")).present("generation");
    source(spec.at("source"));
    Field target =
        spec.at("target").present("column", "representation").specified("layout", "metric");
    DataRules.table(
        target
            .between(1, MAX_DIMENSION, "dimension")
            .all(Syntax.TEXT, "index_options.key")
            .at("table"));
    if (ownsTable(request)) {
      spec.present("names.ownership_mark");
    } else {
      spec.absent("without a table of its own", "chunked");
    }
    if (target.has("index_method")) {
      spec.present("names.index");
    }
  }

  static void location(Field request) {
    Field location = EmbeddingStateRules.wellFormed(request.at("location"));
    DataRules.table(
        location
            .present("generation", "column", "names.index")
            .between(0, MAX_DIMENSION, "dimension")
            .at("table"));
  }

  static void refusal(Field refusal) {
    refusal.specified("reason").all(Syntax.SHORT_LINE, "message");
  }

  static void objects(Field request, Field reply) {
    if (reply.has("refusal")) {
      refusal(reply.only("beside a refusal", "refusal").at("refusal"));
      return;
    }
    reply.all(Syntax.TEXT, "column_type").names("required_extensions", Syntax.TEXT);
    reply.at("owns_table").is(ownsTable(request));
    implies(reply, "references_source", "owns_table");
    if (request.has("spec.target.index_method")) {
      reply.present("has_index", "index_method");
    } else {
      reply.absent("without a declared index", "has_index", "index_method", "index_operator");
    }
  }

  static void relationsRequest(Field request) {
    request
        .present("relations")
        .atMost(DataRules.MAX_ROWS, "relations")
        .each("relations")
        .forEach(DataRules::table);
  }

  static void relationsReply(Field request, Field reply) {
    reply.at("relations").answers(request.each("relations"), (table, _) -> DataRules.table(table));
  }

  static void measurement(Field reply) {
    EmbeddingStateRules.wellFormed(reply)
        .all(Syntax.NAME, "capabilities.key")
        .all(Syntax.SHORT_LINE, "refusals");
    implies(reply, "target_column_exists", "target_table_exists");
    implies(reply, "rows", "rows_counted", "source_exists");
  }

  static void built(Field request, Field reply) {
    Field outcome = reply.specified("index_outcome").at("index_outcome");
    outcome.must(
        outcome.holds(EmbeddingWriteResult.IndexOutcome.NOT_DECLARED)
            != request.has("spec.target.index_method"),
        "must be NOT_DECLARED exactly when no index is declared");
  }

  static void structure(Field request, Field reply) {
    EmbeddingStateRules.wellFormed(reply).optional(Syntax.SHORT_LINE, "search_settings");
    reply.at("rows_counted").echoes(request.at("count_rows"));
    implies(reply, "rows", "rows_counted");
    implies(reply, "column_exists", "column_type", "column_exists", "table_exists");
    implies(reply, "index_valid", "index_exists", "index_method", "index_exists", "table_exists");
    implies(reply, "index_operator", "index_exists");
  }

  static void dropRequest(Field request) {
    location(request.specified("storage"));
    if (request.at("storage").holds(DropEmbeddingGenerationRequest.Storage.TABLE)) {
      request.present("location.names.ownership_mark");
    }
  }

  private static boolean ownsTable(Field request) {
    return request.at("spec.target.layout").holds(EmbeddingTarget.Layout.OWN_TABLE);
  }

  /** Each field is set only with the one after it. */
  private static void implies(Field message, String... chain) {
    for (int i = 1; i < chain.length; i++) {
      if (!message.has(chain[i])) {
        message.absent("without " + chain[i], chain[i - 1]);
      }
    }
  }
}
