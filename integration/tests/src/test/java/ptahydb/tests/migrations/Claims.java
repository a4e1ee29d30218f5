package ptahydb.tests.migrations;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.InvalidProtocolBufferException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ptahydb.sandbox.operation.Write;
import ptahydb.tests.harness.RunningProvider.Exchange;
import ptahydb.wire.ExecuteRequest;
import ptahydb.wire.FinishTransactionRequest;
import ptahydb.wire.HistoryRevision;
import ptahydb.wire.MigrationLogRecord;
import ptahydb.wire.MutateHistoryRequest;
import ptahydb.wire.MutateMetadataRequest;
import ptahydb.wire.MutateRepeatableRequest;
import ptahydb.wire.RepeatableRow;

/** What a provider said of each write that it was asked for, held against the sandbox's record. */
final class Claims {
  private enum Verdict {
    APPLIED,
    NOT_APPLIED,
    UNKNOWN
  }

  /** A write is a unit's text, or a record that a store was to keep. */
  private record Claim(Object write, Verdict verdict) {}

  /** All that a write tells of a repeatable migration's row. */
  private record Step(String run, RepeatableRow.State state) {}

  private final List<Claim> claims = new ArrayList<>();
  private final Map<String, Verdict> commits = new HashMap<>();

  Claims(List<Exchange> exchanges) {
    for (Exchange exchange : exchanges) {
      if (exchange.request() instanceof FinishTransactionRequest finish
          && finish.getAction() == FinishTransactionRequest.Action.COMMIT) {
        commits.put(finish.getTransactionId(), verdictOf(exchange));
      }
    }
    exchanges.forEach(this::add);
  }

  /**
   * Each write is in the record as often as it was confirmed, and at most as often as it may be.
   */
  void holdAgainst(List<Write> record) {
    List<Object> applied = record.stream().flatMap(Claims::contentOf).toList();
    for (Object write : claims.stream().map(Claim::write).distinct().toList()) {
      int confirmed = Collections.frequency(claims, new Claim(write, Verdict.APPLIED));
      int unknown = Collections.frequency(claims, new Claim(write, Verdict.UNKNOWN));
      assertThat(Collections.frequency(applied, write))
          .as("times applied, against what the provider said, of %s", write)
          .isBetween(confirmed, confirmed + unknown);
    }
  }

  private void add(Exchange exchange) {
    switch (exchange.request()) {
      case ExecuteRequest execute ->
          add(execute.getUnits(0).getSql(), execute.getTransactionId(), exchange);
      case MutateHistoryRequest history ->
          add(history.getReplacement(), history.getScope().getTransactionId(), exchange);
      case MutateMetadataRequest log -> add(log.getAppendLog(), "", exchange);
      case MutateRepeatableRequest repeatable -> add(stepOf(repeatable), "", exchange);
      case null, default -> {}
    }
  }

  /** In a transaction only the commit counts, and without one nothing may be applied. */
  private void add(Object write, String transaction, Exchange exchange) {
    claims.add(
        new Claim(
            write,
            transaction.isEmpty()
                ? verdictOf(exchange)
                : commits.getOrDefault(transaction, Verdict.NOT_APPLIED)));
  }

  private static Verdict verdictOf(Exchange exchange) {
    String outcome =
        exchange
            .reply()
            .map(reply -> reply.getField(reply.getDescriptorForType().findFieldByName("outcome")))
            .map(Object::toString)
            .orElse("UNKNOWN");
    return switch (outcome) {
      case "APPLIED", "COMMITTED" -> Verdict.APPLIED;
      case "UNKNOWN" -> Verdict.UNKNOWN;
      default -> Verdict.NOT_APPLIED;
    };
  }

  private static Step stepOf(MutateRepeatableRequest request) {
    return switch (request.getMutationCase()) {
      case CLAIM -> new Step(request.getClaim().getRunId(), RepeatableRow.State.RUNNING);
      case FAIL -> new Step(request.getFail().getRunId(), RepeatableRow.State.FAILED);
      default -> new Step(request.getComplete().getRunId(), RepeatableRow.State.APPLIED);
    };
  }

  private static Stream<Object> contentOf(Write write) {
    return Stream.concat(
        write.statements().stream(),
        write.rows().stream()
            .flatMap(row -> row.values().values().stream())
            .map(value -> value instanceof String bytes ? decode(bytes) : value));
  }

  /** A stored record is its store's marker, a zero byte and a message, here one char a byte. */
  private static Object decode(String bytes) {
    String[] parts = bytes.split("\0", 2);
    byte[] message = parts[parts.length - 1].getBytes(ISO_8859_1);
    try {
      return switch (parts[0]) {
        case "stokaro/ptah-ydb-plugin/history-v1/native" -> HistoryRevision.parseFrom(message);
        case "stokaro/ptah-ydb-plugin/metadata-v1/log" -> MigrationLogRecord.parseFrom(message);
        case "stokaro/ptah-ydb-plugin/repeatable-v1" -> {
          RepeatableRow row = RepeatableRow.parseFrom(message);
          yield new Step(row.getRunId(), row.getState());
        }
        default -> message;
      };
    } catch (InvalidProtocolBufferException e) {
      throw new AssertionError("a store holds a record that does not decode", e);
    }
  }
}
