package ptahydb.workbench.rules;

import static ptahydb.workbench.rules.Syntax.IDENTITY;
import static ptahydb.workbench.rules.Syntax.TEXT;

import com.google.protobuf.ByteString;
import ptahydb.wire.RepeatableResult.Outcome;
import ptahydb.wire.RepeatableRow;

/** The four RPCs of the record of repeatable migrations. */
final class RepeatableRules {
  private static final int MAX_BODY_BYTES = 2 << 20;

  private RepeatableRules() {}

  static void readRequest(Field request) {
    outsideTransactions(request.between(1, Stores.MAX_ROWS, "max_rows"));
  }

  static void readReply(Target target, Field reply) {
    for (Field row : Stores.snapshot(reply, target.message(), "rows", "identity")) {
      attempt(row.specified("state"));
      if (row.has("applied") || row.at("state").holds(RepeatableRow.State.APPLIED)) {
        Stores.statedTime(row.present("applied").all(TEXT, "checksum"), "applied_at");
      } else {
        row.absent(
            "before any content applied",
            "checksum",
            "applied_at_seconds",
            "applied_at_nanos",
            "body_kept");
      }
    }
  }

  static void prepareRequest(Field request) {
    outsideTransactions(request.all(TEXT, "request_id"));
  }

  static void bodyRequest(Field request) {
    outsideTransactions(request.all(IDENTITY, "identity"));
  }

  static void bodyReply(Target target, Field reply) {
    body(reply.keeps(target.message(), "scope", "identity"));
    if (!reply.has("found")) {
      reply.absent("for a missing row", "kept");
    }
    if (!reply.has("kept")) {
      reply.absent("unless it is kept", "body");
    }
  }

  static void mutateRequest(Field request) {
    Stores.scope(Stores.small(request).all(TEXT, "request_id"));
    if (request.has("complete")) {
      Field completion = request.at("complete").all(IDENTITY, "identity");
      Stores.statedTime(body(completion).all(TEXT, "run_id", "checksum"), "applied_at");
      return;
    }
    outsideTransactions(request);
    if (request.has("claim")) {
      Field claim = request.at("claim").optional(TEXT, "expected_run_id");
      attempt(
          claim.must(
              claim.has("insert") != claim.has("expected_run_id"),
              "must either insert or expect a run"));
    } else if (request.has("fail")) {
      request.at("fail").all(IDENTITY, "identity").all(TEXT, "run_id", "error");
    } else {
      request.all(IDENTITY, "remove.identity");
    }
  }

  static void writeReply(Target target, Field reply) {
    Field request = target.message();
    Field outcome = Stores.receipt(reply, request).specified("outcome").at("outcome");
    boolean mutation = request.defines("remove");
    boolean removal = mutation && request.has("remove");
    if (!mutation || removal || !outcome.holds(Outcome.CONFLICT)) {
      reply.absent("unless a write met another run", "holder_run_id");
    }
    if (!removal || !outcome.holds(Outcome.APPLIED)) {
      reply.absent("unless a removal applied", "removed");
    }
    reply.optional(TEXT, "holder_run_id");
  }

  private static void outsideTransactions(Field request) {
    Stores.scope(request).absent("except for a completion", "transaction_id");
  }

  private static void attempt(Field holder) {
    holder.all(IDENTITY, "identity").all(TEXT, "run_id", "attempt_checksum");
    Stores.statedTime(holder.present("attempt_order"), "attempted_at");
  }

  private static Field body(Field holder) {
    Field body = holder.at("body");
    body.must(body.as(ByteString.class).size() <= MAX_BODY_BYTES, "must take at most 2 MiB");
    return holder;
  }
}
