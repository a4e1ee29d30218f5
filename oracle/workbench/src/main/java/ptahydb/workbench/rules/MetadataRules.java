package ptahydb.workbench.rules;

import ptahydb.wire.MetadataResult;
import ptahydb.wire.MetadataScope;

/** The six RPCs of the migration log and the tags. */
final class MetadataRules {
  private static final int MAX_PAGE_RECORDS = 256;

  private MetadataRules() {}

  static void request(Field request) {
    Stores.scope(Stores.small(request).all(Syntax.TEXT, "request_id")).specified("kind");
    if (ofLog(request)) {
      request.absent("for the log", "scope.transaction_id");
    }
  }

  static void mutateRequest(Target target, Field request) {
    request(request);
    if (ofLog(request)) {
      logRecord(target, request.present("append_log").at("append_log"));
    } else if (request.has("put_tag")) {
      tagRecord(request.at("put_tag"));
    } else {
      request.all(Syntax.TEXT, "delete_tag");
    }
  }

  static void writeReply(Target target, Field reply) {
    Field request = target.message();
    Stores.receipt(reply, request).specified("outcome");
    boolean deletion = request.defines("delete_tag") && request.has("delete_tag");
    if (!deletion || !reply.at("outcome").holds(MetadataResult.Outcome.APPLIED)) {
      reply.absent("unless a deletion applied", "deleted");
    }
  }

  static void lookupRequest(Field request) {
    request(request);
    request.all(Syntax.TEXT, "name").at("scope.kind").is(MetadataScope.Kind.TAGS);
  }

  static void lookupReply(Target target, Field reply) {
    Stores.receipt(Stores.small(reply), target.message());
    if (reply.has("found")) {
      tagRecord(reply.at("record").keeps(target.message(), "name"));
    } else {
      reply.absent("for a missing tag", "record");
    }
  }

  static void readerRequest(Field request) {
    request(request.all(Syntax.TEXT, "reader_id"));
  }

  static void readerReply(Field reply, Field request) {
    Stores.receipt(reply, request).keeps(request, "reader_id");
  }

  static void pageRequest(Field request) {
    readerRequest(request.between(1, MAX_PAGE_RECORDS, "max_records").at("reader"));
  }

  static void pageReply(Target target, Field reply) {
    Field request = target.message();
    readerReply(Stores.small(reply).keeps(request, "page").at("reader"), request.at("reader"));
    boolean log = ofLog(request.at("reader"));
    String records = log ? "logs" : "tags";
    reply
        .absent("in a page of the other store", log ? "tags" : "logs")
        .atMost((int) request.number("max_records"), records);
    if (!reply.has("exists")) {
      reply.absent("when the store is missing", records);
    }
    reply.at("complete").must(reply.has("complete") || reply.has(records), "must be set");
    reply.uniqueBy("logs", "run_id", "sequence").forEach(entry -> logRecord(target, entry));
    reply.uniqueBy("tags", "name").forEach(MetadataRules::tagRecord);
  }

  private static boolean ofLog(Field request) {
    return request.at("scope.kind").holds(MetadataScope.Kind.LOG);
  }

  private static void logRecord(Target target, Field entry) {
    Stores.statedTime(
        entry.all(Syntax.TEXT, "run_id").between(1, Long.MAX_VALUE, "sequence"), "at");
    entry.at("operation").is("up", "down");
    entry.at("state").is("started", "applied", "failed", "rolled_back");
    entry.at("actor_source").is("unknown", "provided", "process-user");
    target.needsOffer("sessions.repeatable-record", entry, "repeatable");
    if (entry.has("repeatable")) {
      entry.all(Syntax.IDENTITY, "repeatable").absent("for a repeatable migration", "version");
    }
  }

  private static void tagRecord(Field tag) {
    Stores.statedTime(tag.all(Syntax.TEXT, "name"), "recorded_at");
  }
}
