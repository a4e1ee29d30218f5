package ptahydb.plugin.rpc;

import com.google.protobuf.Message;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ptahydb.database.connection.QueryText;
import ptahydb.database.connection.Results;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.database.session.Session;
import ptahydb.database.store.Atomically;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.Sha256;
import ptahydb.wire.EmbeddingRefusal;
import ptahydb.wire.EmbeddingWriteResult;
import ptahydb.wire.EmbeddingWriteResult.Outcome;

/** What the writes of the embedding store share: their replies, and the token they compare. */
final class EmbeddingWrites {
  private static final int ATTEMPTS = 12;

  /** One attempt at a compare-and-write. */
  interface Work {
    /** Gives what an applied write answers, or nothing if its token no longer holds. */
    Optional<EmbeddingWriteResult.Builder> apply(
        Function<QueryText, Results> read, QueryText writes);
  }

  private EmbeddingWrites() {}

  /** A refusal that the write throws has sent nothing. */
  static EmbeddingWriteResult reply(
      String requestId, Supplier<EmbeddingWriteResult.Builder> write) {
    Requests.requireId(requestId);
    EmbeddingWriteResult.Builder reply;
    try {
      reply = write.get();
    } catch (Refusal refusal) {
      reply =
          refusal(refusal)
              .map(it ->
                  EmbeddingWriteResult.newBuilder().setOutcome(Outcome.REFUSED).setRefusal(it))
              .orElseGet(() -> ended(Outcome.NOT_APPLIED, refusal.reason()));
    }
    return reply.setRequestId(requestId).build();
  }

  /** Nothing where the same request may succeed later. */
  static Optional<EmbeddingRefusal> refusal(Refusal refusal) {
    return Optional.ofNullable(
            switch (refusal.kind()) {
              case INVALID -> EmbeddingRefusal.Reason.INVALID;
              case UNSUPPORTED -> EmbeddingRefusal.Reason.UNSUPPORTED;
              case ABSENT -> EmbeddingRefusal.Reason.ABSENT;
              case FOREIGN -> EmbeddingRefusal.Reason.NOT_OWNED;
              case PRECONDITION, UNAVAILABLE -> null;
            })
        .map(reason ->
            EmbeddingRefusal.newBuilder()
                .setReason(reason)
                .setMessage(refusal.reason().line())
                .build());
  }

  static EmbeddingWriteResult.Builder of(WriteOutcome outcome) {
    return switch (outcome) {
      case WriteOutcome.Applied _ -> EmbeddingWriteResult.newBuilder().setOutcome(Outcome.APPLIED);
      case WriteOutcome.Refused refused -> ended(Outcome.NOT_APPLIED, refused.reason());
      case WriteOutcome.Unknown unknown -> ended(Outcome.UNKNOWN, unknown.reason());
    };
  }

  static EmbeddingWriteResult.Builder atomically(Session session, Work work) {
    return switch (Atomically.run(
        session,
        ATTEMPTS,
        (transaction, writes) ->
            work.apply(
                query -> transaction.scan(query.query(), Results.MAX_BYTES).whole(), writes))) {
      case Atomically.Committed(var reply) -> reply.setOutcome(Outcome.APPLIED);
      case Atomically.Changed() -> EmbeddingWriteResult.newBuilder().setOutcome(Outcome.CONFLICT);
      case Atomically.Failed(var reason, _) -> ended(Outcome.NOT_APPLIED, reason);
      case Atomically.InDoubt(var reason) -> ended(Outcome.UNKNOWN, reason);
    };
  }

  static Function<QueryText, Results> snapshot(Session session) {
    return query ->
        session.connection().select(query.query(), Reason.of("read the embedding state")).whole();
  }

  /** The records have no map, so equal ones have equal bytes. */
  static String token(Message read) {
    return Sha256.of(Stream.of(read.toByteArray()));
  }

  private static EmbeddingWriteResult.Builder ended(Outcome outcome, Reason reason) {
    return EmbeddingWriteResult.newBuilder().setOutcome(outcome).setMessage(reason.line());
  }
}
