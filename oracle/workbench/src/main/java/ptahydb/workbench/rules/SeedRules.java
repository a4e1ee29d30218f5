package ptahydb.workbench.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import ptahydb.wire.SeedResult;

/** The four RPCs of the seed service. */
final class SeedRules {
  private SeedRules() {}

  static void tablesReply(Target target, Field reply) {
    for (Field table : Field.distinct(reply.each("tables"), Field::value).values()) {
      DataRules.table(table);
      if (target.message().has("schema")) {
        table.keeps(target.message(), "schema");
      }
    }
  }

  static void request(Field request) {
    entry(request.present("request_id", "seed.filename").at("seed"));
  }

  static void reply(Target target, Field reply) {
    Field request = target.message();
    reply.keeps(request, "request_id").specified("outcome").optional(Syntax.SHORT_LINE, "reason");
    reply.at("path").echoes(request.at("seed.path"));
    Field outcome = reply.at("outcome");
    if (outcome.holds(SeedResult.Outcome.REFUSED, SeedResult.Outcome.NOT_APPLIED)) {
      reply.present("reason");
    }
    if (!outcome.holds(SeedResult.Outcome.REFUSED)) {
      reply.absent("unless the seed is refused", "position");
    }
    int bytes = request.text("seed.text").getBytes(UTF_8).length;
    reply.ifGiven("position", at -> at.present("line", "column").between(0, bytes, "byte_offset"));
  }

  static void recordReply(Target target, Field reply) {
    reply(target, reply.absent("for a seed that does not run", "position"));
    Field outcome = reply.at("outcome");
    outcome.must(!outcome.holds(SeedResult.Outcome.KEY_CONFLICT), "must not be a key conflict");
  }

  static void ledgerReply(Target target, Field reply) {
    reply.present("complete").atMost((int) target.message().number("max_entries"), "entries");
    if (!reply.has("exists")) {
      reply.absent("for a missing ledger", "entries");
    }
    for (Field entry : reply.uniqueBy("entries", "path")) {
      entry(entry);
      DataRules.time(entry, "applied_at_seconds", "applied_at_nanos");
    }
  }

  private static void entry(Field seed) {
    seed.all(Syntax.TEXT, "path").all(Syntax.DIGEST, "checksum").optional(Syntax.LINE, "env");
  }
}
