package ptahydb.workbench.rules;

import com.google.common.primitives.Longs;
import ptahydb.wire.HistoryScope;

/** ReadHistory, PrepareHistory and MutateHistory. */
final class HistoryRules {
  private HistoryRules() {}

  static void readRequest(Field request) {
    scope(request.between(1, Stores.MAX_ROWS, "max_revisions"));
  }

  static void readReply(Target target, Field reply) {
    Stores.snapshot(reply, target.message(), "revisions", "version")
        .forEach(revision -> revision(target.message(), revision));
  }

  static void prepareRequest(Field request) {
    scope(request.present("request_id")).absent("for a preparation", "transaction_id");
  }

  static void mutateRequest(Field request) {
    scope(request.present("request_id"));
    request.must(request.has("expected") || request.has("replacement"), "must carry a revision");
    request.ifGiven("expected", revision -> revision(request, revision));
    request.ifGiven("replacement", revision -> revision(request, revision));
    if (request.has("expected") && request.has("replacement")) {
      request.at("replacement").keeps(request.at("expected"), "version");
    }
  }

  static void writeReply(Target target, Field reply) {
    Stores.receipt(reply, target.message()).specified("outcome");
  }

  private static Field scope(Field request) {
    return Stores.scope(request).specified("format");
  }

  private static void revision(Field request, Field revision) {
    if (request.at("scope.format").holds(HistoryScope.Format.ATLAS)) {
      revision.absent("in Atlas history", "state", "direction");
    } else {
      String version = revision.text("version");
      Long number = Longs.tryParse(version);
      revision
          .at("version")
          .must(
              number != null && number.toString().equals(version),
              "must be the shortest text of a 64-bit number");
      revision
          .specified("state", "direction")
          .absent("in native history", "atlas_type", "partial_hashes");
    }
    revision
        .between(0, Integer.MAX_VALUE, "total")
        .between(0, revision.number("total"), "applied")
        .between(0, Long.MAX_VALUE, "execution_nanoseconds");
    Stores.time(revision, "applied_at");
  }
}
